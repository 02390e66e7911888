import { UnusableAnswer, type Task } from '../agents/agent.js';
import { askForJson } from '../agents/answer.js';
import { pickAnswerSchema, slugOf } from '../agents/ideas.js';
import { asData, LANGUAGE_NAMES, renderPrompt } from '../agents/prompts.js';
import { explainWin, rank, type Ranked } from '../agents/ranking.js';
import { repeatFinder } from '../agents/repeats.js';
import { hasRealAgent } from '../config/agent-settings.js';
import { maskAll } from '../config/secrets.js';
import { withTranslations } from '../language/translations.js';
import { freeFolder } from '../publish/catalog.js';
import { stepCatalog } from '../scenarios/proposal.js';
import type { PickedIdea, SitePage } from '../store/run-record.js';
import { recentTitles } from './recall.js';
import { vetScenario } from './scenario.js';
import { need, type Run, type Stage } from './stage.js';

const MOST_FREE_IDEAS = 3;

export class OnlyRepeats extends UnusableAnswer {}

export const pick: Stage = {
  name: 'pick',
  async run(run) {
    const ranking = await rankIdeas(run);
    const [winner, ...others] = ranking.filter(isNew);
    if (!winner)
      throw new OnlyRepeats({
        en: `Asked twice, the agent had only repeats. ${listRepeats(ranking)}`,
        ko: `두 번 물었지만 에이전트가 이미 게시한 아이디어만 내놓았습니다: ${ranking
          .slice(0, 5)
          .map(({ idea }) => idea.title)
          .join(', ')}`,
      });

    const { idea, findings } = vetScenario(winner.idea);
    const why = explainWin(winner, ranking, run.workspace.settings.weights);
    run.emit({
      type: 'note',
      text: { en: `Picked "${idea.title}". ${why.en}`, ko: `고른 아이디어: "${idea.title}". ${why.ko}` },
    });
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

async function rankIdeas(run: Run): Promise<Ranked[]> {
  const { workspace, author, date, site } = run;
  const { settings, secrets } = workspace;
  const prompt = renderPrompt(workspace, 'pick', {
    date,
    theme: settings.theme || 'any',
    steps: stepCatalog(settings.language),
    memory: need(run, 'memory'),
    language: LANGUAGE_NAMES[settings.language],
  });
  const task: Task = { name: 'pick', access: 'answer', prompt, facts: { date, publishedTitles: recentTitles(site) } };
  const ask = async (more = '') =>
    maskAll(await askForJson(author, { ...task, prompt: prompt + more }, pickAnswerSchema), secrets).ideas;
  const against = (pages: SitePage[]) => repeatFinder(pages.map(({ title }) => title));
  // The sample agent has forty apps, and goes round them.
  const repeatOf = against(hasRealAgent(settings, 'pick') ? site.pages : []);

  const first = rank(await ask(), settings.weights, repeatOf);
  if (first.some(isNew)) return first;
  const ideas = await ask(renderPrompt(workspace, 'repeats', { repeats: asData('repeats', listRepeats(first)) }));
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

function listRepeats(ranking: Ranked[]): string {
  return ranking
    .slice(0, 5)
    .map(({ idea, repeats }) => `"${idea.title}" repeats "${repeats}".`)
    .join(' ');
}
