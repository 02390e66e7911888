// The feature file of a brief. Its first line says which brief it is from, and proves whether it was edited since.
import { createHash } from 'node:crypto';
import { relative, sep } from 'node:path';
import { textOf, UserError } from '../../config/errors.js';
import { readUserFile } from '../../config/user-file.js';
import { say } from '../../language/say.js';
import { writeAtomically } from '../../store/files.js';
import { parseFeature, type Feature } from '../gherkin/feature.js';
import { commentedOut } from '../gherkin/print.js';
import { digestOf, type BriefSource } from './source.js';

const STAMP = /^# cyclegate: brief (\w+), scenarios (\w+)[ \t]*\n/;
const ADVICE = '# Yours to edit: an edited file is never overwritten. Delete it to have the agent write it anew.\n';

export interface Kept {
  feature: Feature;
  /** The brief has changed since. A file with no stamp is wholly the user's, and never is. */
  isStale: boolean;
  isEdited: boolean;
}

/** Throws UserError if the file is there and is not Gherkin. */
export function readKept({ text, featurePath }: BriefSource): Kept | undefined {
  const content = readUserFile(featurePath)?.replace(/\r\n?/g, '\n');
  if (content === undefined) return undefined;
  const feature = parseFeature(content, shownPath(featurePath));
  if (feature.scenarios.length === 0 && commentedOut(content).length === 0)
    throw new UserError(say.briefs.noScenario(feature.file), say.briefs.writeOrDelete);
  const [stamp = '', brief, scenarios] = STAMP.exec(content) ?? [];
  return {
    feature,
    isStale: brief !== undefined && brief !== digestOf(text),
    isEdited: scenarios !== proofOf(content.slice(stamp.length)),
  };
}

/** Writes the file, unless the user has made or edited it while the agent was at work. */
export function keep(source: BriefSource, gherkin: string): Kept {
  const body = ADVICE + gherkin;
  const stamp = `# cyclegate: brief ${digestOf(source.text)}, scenarios ${proofOf(body)}\n`;
  const meanwhile = readKept(source);
  if (meanwhile?.isEdited) return meanwhile;
  try {
    writeAtomically(source.featurePath, stamp + body);
  } catch (error) {
    throw new UserError(
      say.briefs.cannotWrite(shownPath(source.featurePath), textOf(error)),
      say.briefs.moveToWritable,
    );
  }
  return { feature: parseFeature(stamp + body, shownPath(source.featurePath)), isStale: false, isEdited: false };
}

export function shownPath(path: string): string {
  return relative('.', path).split(sep).join('/');
}

const proofOf = (body: string) => createHash('sha256').update(body).digest('hex').slice(0, 12);
