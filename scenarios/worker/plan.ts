import type { Secret } from '../../config/secrets.js';
import type { StorageState } from '../../gate/session/state.js';
import type { Text } from '../../language/text.js';
import type { Restraint } from '../../page/restraint.js';
import type { Scenario } from '../gherkin/feature.js';
import type { Heal } from '../heals.js';
import type { Neighbours } from '../finder/neighbours.js';
import type { Step } from '../steps/bind.js';
import type { Command } from '../steps/command.js';

/** What every worker of one run is told. */
export interface Plan {
  /** The target's own page, and the start of every address in the app. Empty for a native app with no target. */
  url: string;
  scope: string;
  timeoutMs: number;
  frozen: boolean;
  heals: Heal[];
  /** Absent if none are read or kept. */
  neighbours?: Neighbours[];
  /** The name of the platform, by which heals and neighbours are remembered. The web by default. */
  platform?: string;
  /** Where saved logins lie, and those that the settings name. */
  loginFolder: string;
  loginFiles: Record<string, string>;
  /** Where a question for the agent or a person goes. */
  askAt?: string;
  limits?: Limits;
  /** Report a plain locator for each element that is used, for codegen. */
  records?: boolean;
  /** The steps that an agent wrote: the URL of a module, or the path of a CommonJS file. */
  learnedAt?: string;
  /** What steps may type, in place of the process's variables. */
  variables?: Record<string, string>;
  /** The target's own login, with which scenarios begin. */
  session?: SessionPlan;
}

export interface LoginScript {
  path: string;
  scenario: Scenario<Step>;
}

export interface SessionPlan {
  /** It holds a `SharedSession`. */
  file: string;
  /** Absent for a storage state. */
  script?: LoginScript;
  secretVariables: string[];
}

export interface SharedSession {
  state?: StorageState;
  /** Why there is no way in. */
  fault?: Text;
}

export interface Limits {
  /** The page reaches only its own origin and these hosts. */
  hosts: string[];
  /** A folder has none. */
  restraint?: Restraint;
}

/** The first request of each kind that the page needed and the limits stopped. */
export interface Blocked {
  host?: string;
  write?: string;
  /** One that seems to log out, pay, delete or send. */
  harm?: string;
}

/** What a scenario attaches to its result. */
export interface Notes {
  heals: (Heal & { line: number; isNew: boolean })[];
  /** By step, then by command. */
  locators: (Recorded | undefined)[][];
  /** Where the platform could only come near to what a step asked. */
  shortfalls?: Text[];
  /** Why a step failed, if Cyclegate has said it. */
  complaint?: Text;
  /** Only in a run with limits, as is `isUnbound`. */
  blocked?: Blocked;
  /** The step that failed could not be matched to the page. */
  isUnbound?: boolean;
}

export interface Recorded {
  /** Source text, from `page`. */
  code: string;
  /** What sort of field it is. */
  type?: string;
  /** The list or the group that was found first, if this is one of its options. */
  after?: Recorded;
}

export const NOTES = 'cyclegate-notes';
/** A scenario that has passed attaches the neighbours that were not on record. */
export const NEIGHBOURS = 'cyclegate-neighbours';
/** The attachment that holds the name of a scenario's device. */
export const DEVICE = 'cyclegate-device';
/** The annotation of a scenario whose server or device failed: a line that says how, one with the remedy, and both as JSON. */
export const DEVICE_FAULT = 'could-not-check';

/** The variables that these commands type, longest first. */
export function typedSecrets(commands: Command[], variables: Record<string, string | undefined>): Secret[] {
  return [...new Set(commands.flatMap((command) => (command.do === 'fill-variable' ? command.text : [])))]
    .map((name) => ({ name, value: variables[name] ?? '' }))
    .filter(({ value }) => value)
    .sort((a, b) => b.value.length - a.value.length);
}

/** "/" is the target itself. Any other path lies under the app's folder, whether or not it names that folder. */
export function addressOf(text: string, { url, scope }: Pick<Plan, 'url' | 'scope'>): string {
  const isOwnPage = /^\/(?=$|[?#])/.test(text);
  if (isOwnPage) return new URL(text.slice(1) || url, url).href;
  const isInScope = text.startsWith(new URL(scope).pathname) || text.startsWith('//');
  return new URL(text.startsWith('/') && !isInScope ? `.${text}` : text, /^[?#]/.test(text) ? url : scope).href;
}
