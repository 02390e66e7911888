import { lstatSync, mkdirSync, mkdtempSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { NothingDone, type Task } from '../agents/agent.js';
import { askTwice } from '../agents/answer.js';
import { slugOf } from '../agents/ideas.js';
import { asData, renderPrompt } from '../agents/prompts.js';
import { lastWords } from '../config/text.js';
import { englishNameOf } from '../language/languages.js';
import { say } from '../language/say.js';
import { removeFile } from '../store/file-moves.js';
import { need, type Run, type Stage } from './stage.js';

export const generate: Stage<'gate' | 'language' | 'lint' | 'theme'> = {
  name: 'generate',
  async run(run) {
    const { title } = need(run, 'idea');
    const draftFolder = mkdtempSync(join(run.scratch, 'page-'));
    const task: Task = {
      name: 'generate',
      access: 'write',
      folder: draftFolder,
      prompt: renderPrompt(run.workspace, 'generate', { ...briefFor(run), memory: need(run, 'memory') }),
      facts: { date: run.date, title, slug: slugOf(title) },
    };
    await askTwice(run.author, task, (said) => {
      requireRealFolder(draftFolder);
      if (readdirSync(draftFolder).length > 0) return;
      throw new NothingDone(say.cycle.noFileWritten(said.trim() && lastWords(said, 200)));
    });
    return { draftFolder };
  },
};

/** What every prompt that writes the page says of the idea and of the gate's rules. */
export function briefFor(run: Run<'gate' | 'language' | 'lint' | 'theme'>): Record<string, string | number> {
  const { workspace } = run;
  const { language, lint, gate, theme } = workspace.settings;
  const { title, summary, scenario, paidTech } = need(run, 'idea');
  const values = {
    ...lint,
    slug: storagePrefixFor(run),
    theme: theme || 'any',
    language: englishNameOf(language),
    allowHosts: gate.allowHosts.join(', ') || 'none',
  };
  return {
    ...values,
    idea: asData('idea', { title, summary, ...(paidTech.length > 0 && { paidTech }) }),
    scenario: scenario ? renderPrompt(workspace, 'scenario', { scenario: asData('scenario', scenario) }).trim() : '',
    rules: renderPrompt(workspace, 'rules', values).trim(),
  };
}

/** The slug, unless another page has it too, as all do whose titles have no Latin letter. */
function storagePrefixFor(run: Run): string {
  const slug = slugOf(need(run, 'idea').title);
  return run.site.pages.some(({ title }) => slugOf(title) === slug) ? need(run, 'folder') : slug;
}

/** A link in the folder's place would bring in files from elsewhere. */
export function requireRealFolder(folder: string): void {
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  removeFile(folder);
  mkdirSync(folder);
}
