import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../../config/calendar.js';
import { UserError } from '../../config/errors.js';
import { packageRoot } from '../../config/package-root.js';
import { escapeHtml } from '../../config/text.js';
import { say } from '../../language/say.js';
import { UnusableAnswer, type Adapter, type AgentHost, type Facts } from '../agent.js';
import { KINDS, PALETTES, TOPICS } from './catalog.js';
import type { Content } from './page/content.js';

const NOTICE = "Assembled from ready-made parts by Cyclegate's sample agent. No model made this page.";

/** The counts of kinds and topics share no factor, so this meets every pair, and both change from one to the next. */
const APPS = Array.from({ length: Object.keys(KINDS).length * TOPICS.length }, (_, index) => {
  const [kind, { noun, pitch }] = around(Object.entries(KINDS), index);
  const topic = around(TOPICS, index);
  return { kind, topic, title: `${topic.name} ${noun}`, summary: pitch(topic.about) };
});

/** Needs no model and no network. The same date gives the same app. */
export function sampleAgent({ emit }: AgentHost): Adapter {
  return ({ name, facts, folder }) => {
    if (!facts) {
      throw new UserError(say.agents.taskNeedsModel(name), say.agents.setRealAgent);
    }
    if (name === 'generate') return Promise.resolve(assemble(facts, folder));
    emit({ type: 'note', text: say.agents.sampleNotice });
    return Promise.resolve(propose(facts));
  };
}

function propose(facts: Facts): string {
  const inTurn = APPS.map((_, offset) => around(APPS, dayNumber(facts.date) + offset));
  const { title, summary } = inTurn.find((app) => !facts.publishedTitles?.includes(app.title)) ?? around(inTurn, 0);
  const scores = { novelty: 2, usefulness: 3, feasibility: 5, depth: 3, mobile: 5 };
  return JSON.stringify({ ideas: [{ title, summary, paidTech: [], scores }] });
}

function assemble(facts: Facts, folder: string): string {
  const app = APPS.find(({ title }) => title === facts.title);
  if (!app) throw new UnusableAnswer(say.agents.sampleHasNoParts(facts.title));
  const day = dayNumber(facts.date);
  const content: Content = { summary: app.summary, topic: app.topic, storageKey: `${facts.slug}:results`, seed: day };
  const values: Record<string, string> = {
    ...around(PALETTES, day),
    radius: around(['4px', '12px', '22px'], day),
    title: escapeHtml(app.title),
    emoji: app.topic.emoji,
    notice: escapeHtml(NOTICE),
    content: JSON.stringify(content).replaceAll('<', '\\u003c'),
  };
  const part = (path: string) => readFileSync(join(packageRoot, path), 'utf8');
  writeFileSync(
    join(folder, 'index.html'),
    part('agents/sample/page/index.html').replace(/__([a-z]+)__/g, (_, name: string) => values[name] ?? ''),
  );
  writeFileSync(join(folder, 'style.css'), part('agents/sample/page/style.css'));
  writeFileSync(join(folder, 'app.js'), part(`dist/agents/sample/${app.kind}.bundle.js`));
  return '';
}

function dayNumber(date: string): number {
  return Date.parse(date) / DAY_MS;
}

function around<T>(items: T[], index: number): T {
  return items.at(index % items.length) as T;
}
