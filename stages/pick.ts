import { UnusableAnswer, type Task } from '../agents/agent.js';
import { askForJson } from '../agents/answer.js';
import { pickAnswerSchema, slugOf } from '../agents/ideas.js';
import { asData, renderPrompt } from '../agents/prompts.js';
import { explainWin, rank, type Ranked } from '../agents/ranking.js';
import { repeatFinder } from '../agents/repeats.js';
import { hasRealAgent } from '../config/agent-settings.js';
import { maskAll } from '../config/secrets.js';
import { englishNameOf } from '../language/languages.js';
import { say } from '../language/say.js';
import { joined, type Text } from '../language/text.js';
import { withTranslations } from '../language/translations.js';
import { freeFolder } from '../publish/catalog.js';
import { stepCatalog } from '../scenarios/proposal.js';
import type { PickedIdea, SitePage } from '../store/run-record.js';
import { recentTitles } from './recall.js';
import { vetScenario } from './scenario.js';
import { need, type Run, type Stage } from './stage.js';

const MOST_FREE_IDEAS = 3;

export class OnlyRepeats extends UnusableAnswer {}

export const pick: Stage<'agent' | 'language' | 'tasks' | 'theme' | 'weights'> = {
  name: 'pick',
  async run(run) {
    const ranking = await rankIdeas(run);
    const [winner, ...others] = ranking.filter(isNew);
    if (!winner) throw new OnlyRepeats(say.cycle.onlyRepeats(listRepeats(ranking)));

    const { idea, findings } = vetScenario(winner.idea);
    const why = explainWin(winner, ranking, run.workspace.settings.weights);
    run.emit({ type: 'note', text: say.cycle.picked(idea.title, why) });
    const pick = {
      ...withTranslations({ why }),
      ranking: ranking.map(({ idea: { title }, score, repeats }) => ({ title, score, repeats })),
    };
    if (isFree(idea)) return { idea, pick, findings, folder: folderFor(idea, run) };
    const freeIdeas = others
      .map((other) => vetScenario(other.idea).idea)
      .filter(isFree)
      .slice(0, MOST_FREE_IDEAS);
    return { idea, pick, findings, freeIdeas, outcome: 'paused' };
  },
};

export function folderFor({ title }: PickedIdea, { date, site }: Run): string {
  return freeFolder(`${date}-${slugOf(title)}`, site);
}

async function rankIdeas(run: Run<'agent' | 'language' | 'tasks' | 'theme' | 'weights'>): Promise<Ranked[]> {
  const { workspace, author, date, site } = run;
  const { settings, secrets } = workspace;
  const prompt = renderPrompt(workspace, 'pick', {
    date,
    theme: settings.theme || 'any',
    steps: stepCatalog(settings.language),
    memory: need(run, 'memory'),
    language: englishNameOf(settings.language),
  });
  const task: Task = { name: 'pick', access: 'answer', prompt, facts: { date, publishedTitles: recentTitles(site) } };
  const ask = async (more = '') =>
    maskAll(await askForJson(author, { ...task, prompt: prompt + more }, pickAnswerSchema), secrets).ideas;
  const against = (pages: SitePage[]) => repeatFinder(pages.map(({ title }) => title));
  // The sample agent has forty apps, and goes round them.
  const repeatOf = against(hasRealAgent(settings, 'pick') ? site.pages : []);

  const first = rank(await ask(), settings.weights, repeatOf);
  if (first.some(isNew)) return first;
  const ideas = await ask(renderPrompt(workspace, 'repeats', { repeats: asData('repeats', listRepeats(first).en) }));
  const second = rank(ideas, settings.weights, repeatOf);
  // Only --force gets here with a page on this day, and it asks for one more page, if need be of the same idea.
  return second.some(isNew)
    ? second
    : rank(ideas, settings.weights, against(site.pages.filter((page) => page.date !== date)));
}

function isNew({ repeats }: Ranked): boolean {
  return repeats === undefined;
}

function isFree({ paidTech }: PickedIdea): boolean {
  return paidTech.length === 0;
}

function listRepeats(ranking: Ranked[]): Text {
  return joined(ranking.slice(0, 5).map(({ idea, repeats = '' }) => say.agents.repeats(idea.title, repeats)));
}
