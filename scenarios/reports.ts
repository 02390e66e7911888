// Playwright's own reporters, each writing into the run's folder.
import { join } from 'node:path';
import type { ReporterDescription } from '@playwright/test';
import { chooseFrom, UserError } from '../config/errors.js';
import { say } from '../language/say.js';
import { PARENT_REPORTER } from './playwright/launch.js';

export interface Shard {
  current: number;
  total: number;
}

/** These write to the terminal, in place of Cyclegate's own lines. */
export const PRINTING = ['list', 'line', 'dot'];

export function reportersFor(
  names: string[],
  folder: string,
  { current, total }: Shard = { current: 1, total: 1 },
): ReporterDescription[] {
  const known: Record<string, object> = {
    ...Object.fromEntries([...PRINTING, 'github'].map((name) => [name, {}])),
    html: { outputFolder: join(folder, 'playwright-report'), open: 'never' },
    junit: { outputFile: join(folder, 'junit.xml') },
    json: { outputFile: join(folder, 'results.json') },
    // By outputFile, since Playwright empties an outputDir, and with it the other shards.
    blob: { outputFile: join(folder, `shard-${current}-of-${total}.zip`) },
  };
  const unknown = names.find((name) => !Object.hasOwn(known, name));
  if (unknown) throw new UserError(say.scenarios.unknownReporter(unknown), chooseFrom(Object.keys(known)));
  return [[PARENT_REPORTER], ...[...new Set(names)].map((name): ReporterDescription => [name, known[name]])];
}

/** The files and folders that these reporters replace. */
export function outputsOf(reporters: ReporterDescription[]): string[] {
  return reporters.flatMap(([, options]) => {
    const { outputFolder, outputFile } = (options ?? {}) as { outputFolder?: string; outputFile?: string };
    return outputFolder ?? outputFile ?? [];
  });
}
