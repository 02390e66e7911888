// All that `import ... from 'cyclegate'` promises. It names no other module, so it needs no other types installed.

export interface Finding {
  /** Such as `dead-control`. */
  rule: string;
  severity: 'error' | 'warning';
  message: string;
  /** What a person does to see it, in order. */
  steps: string[];
  file?: string;
  line?: number;
  /** For a finding about layout, the range of screen widths at which it shows. */
  widths?: [from: number, to: number];
  /** From `qa`: the same for the same fault in a later check. */
  fingerprint?: string;
  /** With a baseline: an error that it lacks is `new`. One that it holds is `known`, and only a warning. */
  baseline?: 'new' | 'known';
}

export interface CheckResult {
  target: string;
  /** `fail` if any finding is an error. */
  verdict: 'pass' | 'fail';
  findings: Finding[];
}

export interface QaResult extends CheckResult {
  coverage: {
    actions: number;
    states: number;
    controls: { found: number; tried: number };
    /** The distinct screens, and how many were looked at at every width. Absent if the rules on looks are off. */
    screens?: { found: number; swept: number };
    /** The share of the page's scripts that ran, from 0 to 1. Null without scripts, or with a large framework. */
    code: number | null;
    /** For a URL target: the requests that may have changed something on its server. */
    writes?: { request: string; times: number }[];
    /** For a URL target: controls that were not used, and requests that were held back. */
    avoided?: { what: string; reason: string }[];
    /** The budget ended while there were still things to try. */
    outOfBudget: boolean;
  };
  /** If there was a brief. */
  brief?: {
    /** The path of the file that keeps its scenarios. */
    feature: string;
    /** The agent wrote that file in this call. */
    written: boolean;
    scenarios: { name: string; line: number; status: 'passed' | 'failed' | 'not-checked' }[];
  };
  /** If the target keeps snapshots: how many in `folder` were compared, and how many pictures were saved there. */
  snapshots?: { folder: string; compared: number; saved: number };
  /** If the target has a baseline. `unseen` are known faults that this check could not have seen. */
  baseline?: {
    file: string;
    known: number;
    new: number;
    mended: Pick<Finding, 'rule' | 'message' | 'fingerprint'>[];
    unseen: Pick<Finding, 'rule' | 'message' | 'fingerprint'>[];
    updated: boolean;
    note?: string;
  };
}

export interface CycleResult {
  outcome: 'published' | 'passed' | 'skipped' | 'paused' | 'aborted' | 'crashed';
  /** The stage that ended the run, or null if none began. */
  stage: string | null;
  runId: string;
  findings: Finding[];
  /** Why it was skipped or crashed. */
  reason?: string;
  /** The page that was published. */
  page?: { title: string; url: string };
  /** The path of the run's log. */
  log: string;
}

export interface LintOptions {
  /** The folder with cyclegate.config.json and .env. By default the current one. */
  workspace?: string;
}

/**
 * The settings of one target, laid over those of the workspace: lists and rules are added to, and `false` takes a
 * file or a command back. Paths start at the current folder.
 */
export interface TargetOptions {
  /** The level of each rule, by its name. */
  rules?: Record<string, 'error' | 'warning' | 'off'>;
  /** Findings to drop. Each entry needs a selector or a part of a message. */
  ignore?: { rule?: string; selector?: string; message?: string }[];
  /** Other hosts that the page may load from. `*.example.com` covers subdomains. */
  allowHosts?: string[];
  /** Let a URL target receive POST, PUT, PATCH, DELETE and WebSocket messages. */
  allowWrites?: boolean;
  /** Names of controls that may be pressed although they seem to log out, pay, delete or send. */
  allowControls?: string[];
  /** The target's data does not matter: write, and press everything. */
  throwaway?: boolean;
  maxActions?: number;
  maxSeconds?: number;
  /** A shell command that starts the app. It is ended after the check. */
  start?: string | false;
  /** How long the app may take to answer after that. */
  startSeconds?: number;
  /** A shell command that puts the app's data back as it was. */
  reset?: string | false;
  /** A file with a login in Playwright's format. */
  storageState?: string | false;
  /** A .feature file that logs in. */
  login?: string | false;
  /** Files to offer to file inputs. */
  uploads?: string[];
  /** The file of known findings, which do not fail. */
  baseline?: string | false;
  /** Save the findings there as they are now. */
  updateBaseline?: boolean;
  /** The folder of saved pictures to compare each screen with. */
  snapshots?: string | false;
  /** Save the screens there as they look now. */
  updateSnapshots?: boolean;
  /** CSS selectors of what to leave out of snapshots. */
  snapshotMasks?: string[];
}

export interface QaOptions extends LintOptions, TargetOptions {
  signal?: AbortSignal;
  /** Lines for a person to read. Their wording may change. */
  onProgress?: (text: string) => void;
  /** A file that describes the app in plain words. The agent turns it into scenarios once, which are kept beside it. */
  brief?: string;
  /** The words themselves, in place of a file. Their scenarios are kept in the workspace's memory/briefs/. */
  briefText?: string;
  /** Serve a folder under this subpath, as /demos/app/. */
  basePath?: string;
}

export interface CycleOptions extends Pick<QaOptions, 'workspace' | 'signal' | 'onProgress'> {
  /** As 2026-12-25. By default today. */
  date?: string;
  /** Add a page even if the day is published. */
  force?: boolean;
  /** Build and check a page, but commit and send nothing. */
  dryRun?: boolean;
}

/**
 * Tries a folder, an HTML file or a URL in a real browser. A page that fails resolves, with its findings.
 * It rejects if it could not check, with an Error that names the cause and the remedy, or with the signal's reason.
 */
export function qa(target: string, options?: QaOptions): Promise<QaResult>;

/** Checks a folder or an HTML file without a browser. It resolves and rejects as `qa` does. */
export function lint(target: string, options?: LintOptions): Promise<CheckResult>;

/**
 * Runs one cycle as `cyclegate run` does, alerts included. Every ending resolves, also a crash or bad settings.
 * The signal ends the run as `crashed`.
 */
export function runCycle(options?: CycleOptions): Promise<CycleResult>;
