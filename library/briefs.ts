// Which brief goes with which target. A check with none loads nothing of agents or Gherkin.
import { resolve } from 'node:path';
import { UserError } from '../config/errors.js';
import { placeOf } from '../config/target-settings.js';
import { type WholeWorkspace, type Workspace } from '../config/workspace.js';
import type { Brief } from '../scenarios/brief/index.js';
import { briefInFile, briefInWords, type BriefSource } from '../scenarios/brief/source.js';
import type { QaOptions } from './api.js';
import { masked } from './masked.js';

type Given = Pick<QaOptions, 'brief' | 'briefText'>;

/** One for each target, in order. What is given comes before the settings. Throws UserError for an unusable brief. */
export async function openBriefs(
  workspace: WholeWorkspace,
  targets: string[],
  given: Given = {},
): Promise<(Brief | undefined)[]> {
  try {
    const sources = targets.map((target) => sourceFor(target, given, workspace));
    if (!sources.some(Boolean)) return [];
    const { Brief } = await import('../scenarios/brief/index.js');
    const opened = new Map<string, Brief>();
    return sources.map((source) => {
      if (source && !opened.has(source.featurePath)) opened.set(source.featurePath, new Brief(source, workspace));
      return source && opened.get(source.featurePath);
    });
  } catch (error) {
    throw masked(error, workspace);
  }
}

function sourceFor(
  target: string,
  { brief, briefText }: Given,
  workspace: Workspace<'scenarios'>,
): BriefSource | undefined {
  if (brief !== undefined && briefText !== undefined)
    throw new UserError('"brief" does not go with "briefText".', 'Give the file, or the words.');
  if (briefText !== undefined) return briefInWords(briefText, workspace);
  const path = brief ?? pathInSettings(target, workspace);
  return path === undefined ? undefined : briefInFile(path);
}

function pathInSettings(target: string, { root, settings }: Workspace<'scenarios'>): string | undefined {
  const { brief = {} } = settings.scenarios;
  const path =
    typeof brief === 'string'
      ? brief
      : Object.entries(brief).find(([name]) => placeOf(name, root) === placeOf(target, '.'))?.[1];
  return path && resolve(root, path);
}
