import type { Task } from '../agents/agent.js';
import { askForJson } from '../agents/answer.js';
import { bestOf, pickAnswerSchema, slugOf } from '../agents/ideas.js';
import { asData, LANGUAGE_NAMES, renderPrompt } from '../agents/prompts.js';
import { maskAll } from '../config/secrets.js';
import { freeFolder } from '../publish/catalog.js';
import type { Stage } from './stage.js';

const RECENT_TITLES = 30;

export const pick: Stage = {
  name: 'pick',
  async run({ workspace, author, date, site, emit }) {
    const publishedTitles = site.pages.slice(-RECENT_TITLES).map((page) => page.title);
    const task: Task = {
      name: 'pick',
      access: 'answer',
      prompt: renderPrompt(workspace, 'pick', {
        date,
        publishedTitles: asData('published titles', publishedTitles),
        language: LANGUAGE_NAMES[workspace.settings.language],
      }),
      facts: { date, publishedTitles },
    };
    const { ideas } = await askForJson(author, task, pickAnswerSchema);
    const idea = maskAll(bestOf(ideas), workspace.secrets);
    emit({ type: 'note', text: `Picked "${idea.title}"` });
    if (idea.paidTech.length > 0) return { idea, outcome: 'paused' };
    return { idea, folder: freeFolder(`${date}-${slugOf(idea.title)}`, site) };
  },
};
