import { lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UnusableAnswer, type Task } from '../agents/agent.js';
import { askTwice } from '../agents/answer.js';
import { slugOf } from '../agents/ideas.js';
import { asData, LANGUAGE_NAMES, renderPrompt } from '../agents/prompts.js';
import { need, type Stage } from './stage.js';

export const generate: Stage = {
  name: 'generate',
  async run(run) {
    const { title, summary, scenario } = need(run, 'idea');
    const { language, lint, gate } = run.workspace.settings;
    const slug = slugOf(title);
    const draftFolder = mkdtempSync(join(run.scratch, 'page-'));
    const task: Task = {
      name: 'generate',
      access: 'write',
      folder: draftFolder,
      prompt: renderPrompt(run.workspace, 'generate', {
        ...lint,
        idea: asData('idea', { title, summary }),
        scenario: scenario ? renderPrompt(run.workspace, 'scenario', { scenario: asData('scenario', scenario) }) : '',
        slug,
        language: LANGUAGE_NAMES[language],
        allowHosts: gate.allowHosts.join(', ') || 'none',
      }),
      facts: { date: run.date, title, slug },
    };
    await askTwice(run.author, task, () => {
      // A link in the folder's place would bring in files from elsewhere.
      if (!lstatSync(draftFolder, { throwIfNoEntry: false })?.isDirectory()) {
        rmSync(draftFolder, { force: true });
        mkdirSync(draftFolder);
      }
      if (readdirSync(draftFolder).length === 0)
        throw new UnusableAnswer('No file was written: the folder has no index.html.');
    });
    return { draftFolder };
  },
};
