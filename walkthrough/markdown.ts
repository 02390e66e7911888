// The walkthrough as a page to keep. Whatever an agent or a page said stays text in it.
import { basename } from 'node:path';
import { oneLine } from '../config/text.js';
import type { Text } from '../language/text.js';
import type { Lead, Round } from './lead.js';

export interface Story {
  goal: string;
  persona: string;
  rounds: Round[];
  gaveUp?: string;
  /** Why it ended before its last round. */
  stopped?: Text;
  leads: Lead[];
}

const plain = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>&#|~!]/g, '\\$&');

export function countsOf({ rounds, leads }: Pick<Story, 'rounds' | 'leads'>) {
  const having = (status: Lead['status']): number => leads.filter((lead) => lead.status === status).length;
  const dropped = rounds.reduce((sum, round) => sum + round.dropped.length, 0);
  const merged = rounds.reduce((sum, round) => sum + round.merged, 0);
  const statuses = `${having('confirmed')} confirmed, ${having('not-reproduced')} not reproduced, ${having('unverified')} unverified`;
  return { dropped, merged, summary: `${statuses}; ${dropped} dropped, ${merged} merged` };
}

export function renderMarkdown(story: Story): string {
  const { goal, persona, rounds, gaveUp, stopped, leads } = story;
  const parts = [
    '# Walkthrough',
    `- Goal: ${plain(goal)}\n- Persona: ${plain(persona)}\n- Leads: ${countsOf(story).summary}`,
    ...(leads.length > 0 ? ['## Leads', ...leads.flatMap(partsOfLead)] : []),
    ...rounds.flatMap(partsOfRound),
    gaveUp !== undefined && `The persona stopped here. ${plain(gaveUp)}`,
    stopped && `**It ended early.** ${plain(stopped.en)}`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function partsOfLead({ what, file, line, quote, status, reason, steps, spec, screenshot }: Lead, index: number) {
  const fence = '`'.repeat(Math.max(2, ...(quote.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return [
    `### ${index + 1}. ${status}: ${plain(what)}`,
    `At ${plain(file)}:${line}`,
    `${fence}\n${quote.replace(/\r\n?/g, '\n').replace(/(?![\n\t])\p{Cc}/gu, '')}\n${fence}`,
    plain(reason),
    steps?.map((step, at) => `${at + 1}. ${plain(step)}`).join('\n'),
    spec && `Failing spec: [${basename(spec)}](${basename(spec)})`,
    screenshot && `![The page at the fault](${basename(screenshot)})`,
  ];
}

function partsOfRound({ round, pushedBack, action, sees, leads, dropped }: Round) {
  return [
    `## Round ${round}`,
    pushedBack !== undefined && `The persona wanted to give up, and was pushed back. ${plain(pushedBack)}`,
    `**Persona:** ${plain(action)}`,
    `**App:** ${plain(sees)}`,
    [
      ...leads.map(({ what, file, line }) => `- Lead at ${plain(file)}:${line}: ${plain(what)}`),
      // What a dropped lead says has no ground, so it is not passed on.
      ...dropped.map(({ why }) => `- A lead was dropped, as ${why}.`),
    ].join('\n'),
  ];
}
