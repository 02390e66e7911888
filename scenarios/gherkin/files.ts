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
      throw new UserError(
        { en: `There are more than ${MOST_SCENARIOS} scenarios.`, ko: `시나리오가 ${MOST_SCENARIOS}개를 넘습니다.` },
        { en: 'Run a part of the files at a time.', ko: '파일을 나눠서 실행하세요.' },
      );
    const scenarios = feature.scenarios.filter(isSelected);
    return scenarios.length > 0 ? [{ ...feature, scenarios }] : [];
  });
  if (features.length > 0) return features;
  throw total > 0
    ? new UserError(
        {
          en: `No scenario matched: none of ${total} has those tags and that name.`,
          ko: `시나리오 ${total}개 중에 태그와 이름이 맞는 것이 없습니다.`,
        },
        { en: 'Check --tags and --name.', ko: '--tags와 --name을 확인하세요.' },
      )
    : new UserError(
        {
          en: `No scenario was found in ${paths.join(', ')}.`,
          ko: `${paths.join(', ')}에서 시나리오를 찾지 못했습니다.`,
        },
        {
          en: 'Name .feature files, or a folder that has some.',
          ko: '.feature 파일이나 그런 파일이 있는 폴더를 지정하세요.',
        },
      );
}

function featureFilesAt(path: string, given: string): string[] {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found) return found.isDirectory() ? featureFilesUnder(path) : [path];
  // cmd.exe and PowerShell hand a pattern on as it is.
  if (basename(path) === '*.feature') return featureFilesAt(path.replace(/([\\/]\*\*)?[\\/]\*\.feature$/, ''), given);
  throw new UserError(
    { en: `"${given}" does not exist.`, ko: `그런 경로가 없습니다: "${given}"` },
    {
      en: 'Name .feature files, or a folder that has some.',
      ko: '.feature 파일이나 그런 파일이 있는 폴더를 지정하세요.',
    },
  );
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
    throw new UserError(messageOf(error), {
      en: 'Write it as --tags "@smoke and not @slow".',
      ko: '--tags "@smoke and not @slow"처럼 적으세요.',
    });
  }
}
