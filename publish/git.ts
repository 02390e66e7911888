import { dirname } from 'node:path';
import { GitPluginError, simpleGit } from 'simple-git';
import { withoutBlanks, type Env } from '../config/env.js';
import { messageOf, TranslatedError, UserError } from '../config/errors.js';
import { findProgram } from '../config/programs.js';
import { decodeText, lastWords } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';

/** git ran and said no. */
export class GitFailure extends TranslatedError {
  constructor(
    command: string,
    readonly exitCode: number,
    readonly output: string,
  ) {
    super(say.publish.gitFailed(command, exitCode, output.trim() && lastWords(output)));
  }
}

export class GitSilence extends UserError {}

/** Object ids by path. */
export type TreeFiles = Map<string, string>;

interface Call {
  input?: string | Buffer;
  /** More variables. */
  variables?: Env;
  /** Another index than the user's own. */
  index?: string;
  config?: string[];
  /** Whether it waits for the remote or for a signer, and so has site.timeoutSeconds. */
  mayStall?: boolean;
}

/** Set by a hook or a shell for some other repository. */
const POINTS_ELSEWHERE = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|CONFIG_PARAMETERS)$/;

/** No housekeeping that outlives the run, and commits that survive a power loss. */
const CONFIG = ['gc.autoDetach=false', 'maintenance.autoDetach=false', 'core.fsync=committed'];

/** git in the site's repository: it never prompts, and every non-zero exit is an error. */
export class Git {
  readonly folder: string;
  private readonly env: Env;

  constructor(readonly workspace: Workspace<'language' | 'name' | 'schedule' | 'site'>) {
    this.folder = workspace.paths.site;
    const inherited = Object.entries(withoutBlanks(process.env)).filter(([name]) => !POINTS_ELSEWHERE.test(name));
    const proxies = Object.entries(workspace.env).filter(([name]) => /^(https?|no)_proxy$/i.test(name));
    this.env = {
      ...Object.fromEntries([...inherited, ...proxies]),
      GIT_TERMINAL_PROMPT: '0',
      GCM_INTERACTIVE: 'never',
      SSH_ASKPASS_REQUIRE: 'never',
      // A damaged site/.git must not send git up into the repository around it.
      GIT_CEILING_DIRECTORIES: dirname(this.folder),
      LANGUAGE: 'en',
    };
  }

  async run(args: string[], call: Call = {}): Promise<string> {
    return (await this.output(args, call)).toString().replace(/\n$/, '');
  }

  private async output(args: string[], { input, variables, index, config = [], mayStall }: Call): Promise<Buffer> {
    if (!findProgram('git', this.env.PATH)) throw new UserError(say.publish.noGit, say.publish.installGit);
    const { timeoutSeconds } = this.workspace.settings.site;
    const env = { ...this.env, ...variables, ...(index && { GIT_INDEX_FILE: index }) };
    // simple-git hands back decoded text, which would damage a file in another encoding.
    let printed: Buffer[] = [];
    let failure: GitFailure | undefined;
    const git = simpleGit({
      baseDir: this.folder,
      config: [...CONFIG, ...config],
      allowConfig: [...CONFIG, ...config].map((entry) => entry.slice(0, entry.indexOf('='))),
      // These are the user's own variables, and none comes from a page or an agent.
      allowEnvironment: Object.keys(env),
      input: () => input,
      timeout: mayStall ? { block: timeoutSeconds * 1000 } : undefined,
      // Left to itself, simple-git takes a failure with an empty stderr for success.
      errors(error, { exitCode, stdOut, stdErr }) {
        printed = stdOut;
        if (error instanceof GitPluginError || exitCode === 0) return error;
        return (failure = new GitFailure(args[0] ?? '', exitCode, Buffer.concat([...stdOut, ...stdErr]).toString()));
      },
    });
    try {
      await git.env(env).raw(args);
      return Buffer.concat(printed);
    } catch (error) {
      if (!(error instanceof GitPluginError) || error.plugin !== 'timeout')
        throw failure ?? new Error(messageOf(error));
      throw new GitSilence(say.publish.gitTimedOut(args[0], timeoutSeconds), say.publish.checkRemote);
    }
  }

  /** For a question that git answers with exit 1 when the answer is no. */
  async ask(args: string[]): Promise<string | undefined> {
    return this.run(args).catch((error: unknown) => {
      if (error instanceof GitFailure && error.exitCode === 1) return undefined;
      throw error;
    });
  }

  /** The object that a name such as HEAD or HEAD:index.html stands for. */
  resolve(name: string): Promise<string | undefined> {
    return this.ask(['rev-parse', '--quiet', '--verify', name]);
  }

  /** A file in a commit or a tree, or in the index when `where` is empty. */
  async readBytes(where: string, path: string): Promise<Buffer | undefined> {
    const answer = await this.output(['cat-file', '--batch'], { input: `${where}:${path}\n` });
    const start = answer.indexOf('\n') + 1;
    return start === answer.length ? undefined : answer.subarray(start, -1);
  }

  async read(where: string, path: string): Promise<string | undefined> {
    const bytes = await this.readBytes(where, path);
    return bytes && decodeText(bytes);
  }

  /** Every file of a tree. None if it is no tree, or git has pruned it. */
  async files(tree: string): Promise<TreeFiles> {
    const listing = await this.run(['ls-tree', '-r', '-z', tree]).catch((error: unknown) => {
      if (error instanceof GitFailure && /not a (tree object|valid object name)/i.test(error.output)) return '';
      throw error;
    });
    return new Map([...listing.matchAll(/ (\w+)\t([^\0]+)/g)].map(([, id = '', path = '']) => [path, id]));
  }

  /** The names at the top of a commit or a tree. */
  async names(where: string | undefined): Promise<string[]> {
    return where ? (await this.run(['ls-tree', '--name-only', '-z', where])).split('\0').filter(Boolean) : [];
  }

  /** Settings that stand in for whichever part of an identity the user has not set. */
  async identity(): Promise<string[]> {
    const set = (await this.ask(['config', '--get-regexp', '^user\\.(name|email)$'])) ?? '';
    const standIns = { 'user.name': 'Cyclegate', 'user.email': 'cyclegate@localhost' };
    return Object.entries(standIns).flatMap(([key, value]) => (set.includes(`${key} `) ? [] : `${key}=${value}`));
  }
}
