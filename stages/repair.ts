import { NothingDone } from '../agents/agent.js';
import { asData, renderPrompt } from '../agents/prompts.js';
import { readPage, type Page } from '../gate/lint/page.js';
import { say } from '../language/say.js';
import { errorsIn, type RunFinding } from '../store/run-record.js';
import { copyOfPage, describeFindings, picturesOf } from './evidence.js';
import { briefFor, requireRealFolder } from './generate.js';
import { need, type Run, type Stage } from './stage.js';

/** One attempt at the page of a run that failed. `refusals` say why the last attempt was thrown away. */
export function repair(failed: Run<'gate' | 'language' | 'lint' | 'theme'>, refusals: RunFinding[]): Stage<'lint'> {
  return {
    name: 'repair',
    async run({ workspace, author }) {
      const read = (folder: string) => readPage(folder, workspace.settings.lint);
      const draftFolder = copyOfPage(failed);
      const given = read(draftFolder);
      const { paths, captions } = picturesOf(failed);
      const refused = asData('refusals', refusals.map(({ message }) => message).join('\n'));
      const prompt = renderPrompt(workspace, 'repair', {
        ...briefFor(failed),
        findings: describeFindings(failed, errorsIn(failed.findings)),
        screenshots: captions,
        diagnosis: asData('diagnosis', failed.diagnosis ?? 'None.'),
        refused: refusals.length > 0 ? renderPrompt(workspace, 'refused', { refusals: refused }).trim() : '',
      });
      const said = await author.perform({
        name: 'repair',
        access: 'write',
        folder: draftFolder,
        prompt,
        pictures: paths,
      });
      requireRealFolder(draftFolder);
      // The copy lacks the hidden files and links that lint refused, and to leave it so may be the whole repair.
      const original = read(need(failed, 'draftFolder'));
      const wasCleaned = original.isWhole && original.refused.length > 0;
      if (!wasCleaned && isSame(given, read(draftFolder))) throw new NothingDone(say.cycle.repairChangedNothing);
      return { draftFolder, lesson: [...said.matchAll(/^\W*Lesson\W*:\W*(\S.*)/gim)].at(-1)?.[1] };
    },
  };
}

function isSame({ files }: Page, other: Page): boolean {
  return files.size === other.files.size && [...files].every(([path, bytes]) => other.files.get(path)?.equals(bytes));
}
