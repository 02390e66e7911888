import { readdirSync, statSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import parseTags from '@cucumber/tag-expressions';
import { messageOf, UserError } from '../../config/errors.js';
import { readUserFile } from '../../config/user-file.js';
import { say } from '../../language/say.js';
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
      throw new UserError(say.gherkin.tooManyScenarios(MOST_SCENARIOS), say.gherkin.runInParts);
    const scenarios = feature.scenarios.filter(isSelected);
    return scenarios.length > 0 ? [{ ...feature, scenarios }] : [];
  });
  if (features.length > 0) return features;
  throw total > 0
    ? new UserError(say.gherkin.noneMatched(total), say.gherkin.checkFilters)
    : new UserError(say.gherkin.noneFound(paths.join(', ')), say.gherkin.nameFeatures);
}

function featureFilesAt(path: string, given: string): string[] {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found) return found.isDirectory() ? featureFilesUnder(path) : [path];
  // cmd.exe and PowerShell hand a pattern on as it is.
  if (basename(path) === '*.feature') return featureFilesAt(path.replace(/([\\/]\*\*)?[\\/]\*\.feature$/, ''), given);
  throw new UserError(say.gherkin.missing(given), say.gherkin.nameFeatures);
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
    throw new UserError(messageOf(error), say.gherkin.writeTagExpression);
  }
}
