// One target as the user named it, with its own settings. Every way into the gate checks a target through this.
import pLimit, { type LimitFunction } from 'p-limit';
import type { AgentKeys } from '../agents/agent.js';
import { UserError } from '../config/errors.js';
import type { GateOptions } from '../config/gate-settings.js';
import { isUrl, settingsFor } from '../config/target-settings.js';
import type { Workspace } from '../config/workspace.js';
import { readUploads } from '../gate/files/uploads.js';
import type { CheckOptions } from '../gate/index.js';
import { snapshotsFor } from '../gate/snapshots/options.js';
import { say } from '../language/say.js';
import { readLoginOf, type TargetWorkspace } from '../scenarios/login/index.js';
import { runReset } from './reset.js';
import type { Command } from './shell.js';
import { StartedApp, type Guest, type UseOptions } from './started-app.js';

/** The settings that the check of a target reads. */
export type TargetKeys = AgentKeys | 'scenarios' | 'targets';

export type { UseOptions };

/** Targets that were made from one workspace share what they name alike. */
const shared = new WeakMap<Workspace, Map<string, unknown>>();

export class Target {
  readonly workspace: TargetWorkspace & Workspace<TargetKeys>;
  private readonly options: CheckOptions;
  private readonly guest: Guest;
  private readonly app?: StartedApp;
  private readonly reset?: Command;
  /** A reset or a new login for one target could pull the ground from under another. */
  private readonly inTurn?: LimitFunction;

  /**
   * Throws UserError for all that can be known before a browser starts.
   * Make all the targets of a run before using one, so that an app which they share is started once.
   */
  constructor(
    workspace: Workspace<TargetKeys>,
    readonly address: string,
    flags: GateOptions = {},
    isAlone = true,
  ) {
    const gate = settingsFor(workspace, address, flags);
    readUploads(gate.uploads);
    this.workspace = { ...workspace, settings: { ...workspace.settings, gate } };
    const home = URL.canParse(address) && isUrl(address) ? new URL(address).origin : address;
    const login = share(workspace, ['login', gate.login, gate.storageState, home], () => readLoginOf(this.workspace));
    this.workspace.login = login;
    this.options = { settings: gate, snapshots: snapshotsFor(workspace, address, flags, isAlone), login };
    this.guest = { address, settings: gate };
    const commandOf = (key: 'start' | 'reset'): Command | undefined =>
      gate[key] ? { text: gate[key], cwd: flags[key] ? process.cwd() : workspace.root } : undefined;

    this.reset = commandOf('reset');
    if (login || this.reset) this.inTurn = share(workspace, 'turns', () => pLimit(1));

    const start = commandOf('start');
    if (start && isUrl(address) && URL.canParse(address)) {
      this.app = share(workspace, ['start', start], () => new StartedApp(start, workspace));
      this.app.expect(this.guest);
    } else if (start && !isUrl(address) && (flags.start ? isAlone : start.text !== workspace.settings.gate.start)) {
      // A command for all targets is meant for the URLs among them.
      throw new UserError(say.targets.startNeedsUrl(address), say.targets.nameUrl);
    }
  }

  /** Makes the target ready, and gives `work` what a check of it needs. */
  use<Value>(how: UseOptions, work: (options: CheckOptions) => Promise<Value>): Promise<Value> {
    const { options, reset: command, inTurn } = this;
    const reset = command && (() => runReset(command, this.workspace, how.stop));
    const working = () => work({ ...options, reset }).finally(() => options.login?.keep());
    const begin = () => inTurn?.(working) ?? working();
    return (this.app?.use(this.guest, how, begin) ?? begin()).catch((error: unknown) => {
      // An app may log what it is sent, and its last words are quoted.
      if (error instanceof UserError && options.login) error.message = options.login.mask(error.message);
      throw error;
    });
  }
}

function share<Value>(workspace: Workspace, name: unknown, make: () => Value): Value {
  const [all, key] = [shared.get(workspace) ?? new Map<string, unknown>(), JSON.stringify(name)];
  if (!all.has(key)) shared.set(workspace, all.set(key, make()));
  return all.get(key) as Value;
}
