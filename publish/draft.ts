import { copyFileSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ifPresent } from '../store/records.js';
import type { Git } from './git.js';

/** An index of Cyclegate's own, in the run's temporary folder. What the user has staged never enters it. */
export class Draft {
  private readonly folder = mkdtempSync(join(tmpdir(), 'draft-'));
  readonly index = join(this.folder, 'index');

  constructor(private readonly git: Git) {}

  run(args: string[], input?: string): Promise<string> {
    return this.git.run(args, { index: this.index, input });
  }

  async startFrom(commit: string): Promise<void> {
    // The user's index knows which files are unchanged. Without it, git would read the whole site again.
    const usersIndex = resolve(this.git.folder, await this.git.run(['rev-parse', '--git-path', 'index']));
    ifPresent(() => copyFileSync(usersIndex, this.index));
    await this.run(['read-tree', '--reset', commit]);
  }

  /** Takes the bytes as they are: no line-ending setting, filter or ignore rule has a say. */
  async add(files: Map<string, Buffer>): Promise<void> {
    const copies = [...files.values()].map((content, number) => {
      writeFileSync(join(this.folder, String(number)), content);
      return `${join(this.folder, String(number))}\n`;
    });
    const ids = (await this.run(['hash-object', '-w', '--no-filters', '--stdin-paths'], copies.join(''))).split('\n');
    await this.setEntries([...files.keys()].map((path, number) => `100644 ${ids[number]}\t${path}`));
  }

  /** Each is "<mode> <object>\t<path>". */
  async setEntries(entries: string[]): Promise<void> {
    await this.run(['update-index', '-z', '--index-info'], entries.map((entry) => `${entry}\0`).join(''));
  }
}
