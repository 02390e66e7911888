import { copyFileSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError, type Warn } from '../config/errors.js';
import type { Workspace } from '../config/workspace.js';
import { replaceOutputs } from '../store/outputs.js';
import { makeScratch, removeScratch } from '../store/scratch.js';
import { runPlaywright, writeConfig } from './playwright/launch.js';
import { outputsOf, reportersFor } from './reports.js';
import { Tally, type Outcome, type ScenarioEvent } from './results.js';

const SHARD_FILE = /^shard-(\d+)-of-(\d+)\.zip$/;
const REMEDY = 'Name the --report folders of one run, with every one of its shards.';

interface MergeOptions {
  workspace: Workspace<'agent' | 'scenarios' | 'tasks'>;
  reportDir: string;
  reporters: string[];
  onEvent: (event: ScenarioEvent) => void;
}

/** One report and one verdict from the shards of a run. A missing shard is an error, never a pass. */
export async function mergeShards(
  folders: string[],
  { workspace, reportDir, reporters, onEvent }: MergeOptions,
): Promise<Outcome> {
  const files = [...new Set(folders.flatMap(shardFilesIn))];
  const total = Number(SHARD_FILE.exec(basename(files[0] ?? ''))?.[2] ?? 0);
  const names = files.map((file) => basename(file));
  if (total === 0) throw new UserError(`There is no shard in ${folders.join(', ')}.`, REMEDY);
  for (let current = 1; current <= total; current++)
    if (!names.includes(`shard-${current}-of-${total}.zip`))
      throw new UserError(`Shard ${current} of ${total} is missing.`, REMEDY);
  if (names.length > total) throw new UserError(`These are shards of more than one run: ${files.join(', ')}.`, REMEDY);

  const scratch = makeScratch(workspace);
  try {
    // The screenshots that the results point to are unpacked beside the shards, so they cannot lie in the scratch folder.
    const unpacked = join(reportDir, `.merged-${basename(scratch)}`);
    mkdirSync(unpacked, { recursive: true });
    for (const file of files) copyFileSync(file, join(unpacked, basename(file)));
    const reporter = reportersFor(reporters, reportDir);
    const config = writeConfig(scratch, { testDir: scratch, reporter });
    const tally = new Tally(onEvent);
    const onOutput = (text: string) => onEvent({ type: 'output', text });
    const warn: Warn = (text) => onEvent({ type: 'warning', text });
    await replaceOutputs(outputsOf(reporter), warn, () =>
      runPlaywright(
        { args: ['merge-reports', '--config', config, unpacked], cwd: scratch, onEvent: tally.hear, onOutput },
        { workspace, scratch },
      ),
    );
    return tally.outcome();
  } finally {
    removeScratch(scratch);
  }
}

function shardFilesIn(path: string): string[] {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new UserError(`"${path}" does not exist.`, REMEDY);
  if (!found.isDirectory()) return SHARD_FILE.test(basename(path)) ? [path] : [];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith('.') && entry.name !== 'node_modules' && !entry.isSymbolicLink())
    .flatMap(({ name }) => shardFilesIn(join(path, name)));
}
