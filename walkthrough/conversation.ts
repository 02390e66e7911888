// The rounds between the persona, who acts, and the app agent, who reads the source and says what follows.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Agent } from '../agents/agent.js';
import { askForJson, askTwice, line, readJsonAnswer } from '../agents/answer.js';
import { asData, renderPrompt } from '../agents/prompts.js';
import { cut, oneLine } from '../config/text.js';
import { englishNameOf } from '../language/languages.js';
import { removeTree } from '../store/file-moves.js';
import { checkCitation, isRepeat } from './citations.js';
import { writeCopy, type Codebase } from './codebase.js';
import type { CitedLead, Round } from './lead.js';
import { screenOnly } from './screen-only.js';

export const MOST_LEADS = 100;
const LONGEST_SIGHT = 1500;
const LONGEST_STORY = 100_000;
const LOOK_AROUND = 'I look over the whole screen for any other way to my goal, and try it.';

const personaSchema = z
  .object({ action: line(500).default(''), giveUp: z.boolean().default(false) })
  .refine(({ action, giveUp }) => action || giveUp, { path: ['action'], error: 'it is empty' });

const lead = z.object({ what: z.string(), file: z.string(), line: z.int(), quote: z.string() });
const appSchema = z.object({ sees: z.string(), leads: z.array(lead) });
/** A lead of the wrong shape is dropped and counted, like one with a false citation. */
const lenientAppSchema = appSchema.extend({ leads: z.array(z.unknown()).max(1000).default([]) });

export interface Cast {
  agent: Agent;
  scratch: string;
  codebase: Codebase;
  goal: string;
  persona: string;
  rounds: number;
}

export class Conversation {
  readonly rounds: Round[] = [];
  readonly leads: CitedLead[] = [];
  /** The persona's last words, if it ended the walk. */
  gaveUp?: string;
  /** All that the persona knows. */
  private readonly story: { did: string; saw: string }[] = [];

  constructor(private readonly cast: Cast) {}

  /** Undefined once the persona has given up, which it may in the second half of the rounds. */
  async nextRound(): Promise<Round | undefined> {
    const round = this.rounds.length + 1;
    const first = await this.askPersona('');
    if (first.giveUp && round > Math.ceil(this.cast.rounds / 2)) return void (this.gaveUp = first.action);
    const last = first.giveUp ? await this.askPersona(this.prompt('push-back', {})) : first;
    const action = last.giveUp ? LOOK_AROUND : last.action;
    const played = { round, pushedBack: first.giveUp ? first.action : undefined, ...(await this.trace(action)) };
    this.rounds.push(played);
    return played;
  }

  private askPersona(pushBack: string) {
    const { agent, rounds } = this.cast;
    const prompt = this.prompt('persona', {
      ...this.setting(),
      persona: asData('who you are', this.cast.persona),
      round: this.rounds.length + 1,
      rounds,
    });
    return askForJson(agent, { name: 'persona', access: 'answer', prompt: prompt + pushBack }, personaSchema);
  }

  private async trace(action: string): Promise<Omit<Round, 'round'>> {
    const { agent, scratch, codebase } = this.cast;
    const prompt = this.prompt('app', {
      ...this.setting(),
      action: asData('action', action),
      leads: asData('leads so far', this.leads.map(({ what, file, line }) => `${file}:${line} ${what}`).join('\n')),
    });
    // A copy for each call: no edit lasts, and none lies about while the persona runs.
    const folder = mkdtempSync(join(scratch, 'source-'));
    try {
      writeCopy(codebase, folder);
      const task = { name: 'app', access: 'read', folder, prompt, answerSchema: appSchema } as const;
      const { sees, leads } = await askTwice(agent, task, (answer) => readJsonAnswer(answer, lenientAppSchema));
      const checked = leads.map((given) => checkCitation(given, codebase, folder));
      const quotes = checked.flatMap((one) => ('quote' in one ? one.quote : []));
      const saw = cut(screenOnly(sees.slice(0, 4 * LONGEST_SIGHT), quotes, codebase), LONGEST_SIGHT);
      this.story.push({ did: action, saw });
      return { action, sees: cut(oneLine(sees), LONGEST_SIGHT), ...this.take(checked, action) };
    } finally {
      removeTree(folder);
    }
  }

  private take(checked: ReturnType<typeof checkCitation>[], action: string) {
    const taken: Pick<Round, 'leads' | 'dropped' | 'merged'> = { leads: [], dropped: [], merged: 0 };
    for (const one of checked) {
      const known = 'quote' in one && this.leads.find((other) => isRepeat(one, other, this.cast.codebase));
      const { what, file } = one;
      if (!('quote' in one)) taken.dropped.push(one);
      else if (known) [taken.merged, known.actions] = [taken.merged + 1, [...known.actions, action]];
      else if (this.leads.length >= MOST_LEADS)
        taken.dropped.push({ what, file, why: `there are ${MOST_LEADS} leads already` });
      else {
        this.leads.push({ ...one, actions: [action] });
        taken.leads.push({ what, file, line: one.line });
      }
    }
    return taken;
  }

  private setting() {
    const story = this.story.map(({ did, saw }, index) => `${index + 1}. Did: ${did}\n   Saw: ${saw}`).join('\n');
    return {
      goal: asData('goal', this.cast.goal),
      story: asData('so far', story || 'Nothing yet. The app has just been opened.', LONGEST_STORY),
      language: englishNameOf(this.cast.agent.workspace.settings.language),
    };
  }

  private prompt(name: string, values: Record<string, string | number>): string {
    return renderPrompt(this.cast.agent.workspace, name, values);
  }
}
