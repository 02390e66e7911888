import { readdirSync, statSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import parseTags from '@cucumber/tag-expressions';
import { messageOf, UserError } from '../../config/errors.js';
import { readUserFile } from '../../config/user-file.js';
import { parseFeature, type Feature, type Scenario } from './feature.js';
import { MOST_SCENARIOS } from './limits.js';

export interface Selection {
  /** A tag expression, as "@smoke and not @slow". */
  tags?: string;
  /** Part of a scenario's name. */
  name?: string;
}

/** Reads files and folders of .feature files, and keeps the selected scenarios. There is at least one. */
export function loadFeatures(paths: string[], from: string, selection: Selection = {}): Feature[] {
  const files = [...new Set(paths.flatMap((path) => featureFilesAt(resolve(from, path), path)))];
  const isSelected = selector(selection);
  let total = 0;
  const features = files.flatMap((path) => {
    const feature = parseFeature(readUserFile(path) ?? '', relative(from, path).split(sep).join('/'));
    total += feature.scenarios.length;
    if (total > MOST_SCENARIOS)
      throw new UserError(`There are more than ${MOST_SCENARIOS} scenarios.`, 'Run a part of the files at a time.');
    const scenarios = feature.scenarios.filter(isSelected);
    return scenarios.length > 0 ? [{ ...feature, scenarios }] : [];
  });
  if (features.length > 0) return features;
  throw total > 0
    ? new UserError(`No scenario matched: none of ${total} has those tags and that name.`, 'Check --tags and --name.')
    : new UserError(`No scenario was found in ${paths.join(', ')}.`, 'Name .feature files, or a folder that has some.');
}

function featureFilesAt(path: string, given: string): string[] {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found) return found.isDirectory() ? featureFilesUnder(path) : [path];
  // cmd.exe and PowerShell hand a pattern on as it is.
  if (basename(path) === '*.feature') return featureFilesAt(path.replace(/([\\/]\*\*)?[\\/]\*\.feature$/, ''), given);
  throw new UserError(`"${given}" does not exist.`, 'Name .feature files, or a folder that has some.');
}

function featureFilesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      if (entry.isDirectory()) return featureFilesUnder(join(folder, entry.name));
      return /\.feature$/i.test(entry.name) ? [join(folder, entry.name)] : [];
    });
}

function selector({ tags = '', name = '' }: Selection): (scenario: Scenario) => boolean {
  const part = name.normalize('NFC').toLowerCase();
  try {
    const expression = parseTags(tags.normalize('NFC'));
    return (scenario) => expression.evaluate(scenario.tags) && scenario.name.toLowerCase().includes(part);
  } catch (error) {
    throw new UserError(messageOf(error), 'Write it as --tags "@smoke and not @slow".');
  }
}
