import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Task } from '../agents/agent.js';
import { askTwice, readJsonAnswer } from '../agents/answer.js';
import { bestOf, pickAnswerSchema, slugOf } from '../agents/ideas.js';
import { LANGUAGE_NAMES, renderPrompt } from '../agents/prompts.js';
import { maskAll } from '../config/secrets.js';
import { freeFolder } from '../publish/catalog.js';
import type { Stage } from './stage.js';

const RECENT_TITLES = 30;

export const pick: Stage = {
  name: 'pick',
  async run({ workspace, author, date, site, scratch, emit }) {
    const publishedTitles = site.pages.slice(-RECENT_TITLES).map((page) => page.title);
    const task: Task = {
      name: 'pick',
      access: 'answer',
      folder: mkdtempSync(join(scratch, 'pick-')),
      prompt: renderPrompt('pick', {
        date,
        publishedTitles: JSON.stringify(publishedTitles),
        language: LANGUAGE_NAMES[workspace.settings.language],
      }),
      answerSchema: pickAnswerSchema,
      facts: { date, publishedTitles },
    };
    const { ideas } = await askTwice(author, task, (answer) => readJsonAnswer(answer, pickAnswerSchema));
    const idea = maskAll(bestOf(ideas), workspace.secrets);
    emit({ type: 'note', text: `Picked "${idea.title}"` });
    if (idea.paidTech.length > 0) return { idea, outcome: 'paused' };
    return { idea, folder: freeFolder(`${date}-${slugOf(idea.title)}`, site) };
  },
};
