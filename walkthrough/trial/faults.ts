// The faults that a trail shows: those of the gate's own checks, and dead ends that only a lead makes worth a look.
import type { GateSettings } from '../../config/gate-settings.js';
import type { Suspicion } from '../../gate/rules/shared/rule.js';
import { blockedIn, isData, missingParts } from '../../gate/rules/shared/doubts.js';
import { suspicionsIn } from '../../gate/rules/shared/registry.js';
import { markersIn } from '../../gate/record/markers.js';
import type { Exploration, PageRequest, Step, Trail } from '../../gate/record/trail.js';
import { cutOffIn } from './cut-off.js';
import { unansweredIn } from './unanswered.js';

export interface Fault extends Omit<Suspicion, 'rule'> {
  rule: string;
  /** It counts only for a lead that complains of just this. */
  isWeak?: boolean;
  /** It stays on the screen, so it belongs to the step that brought it up. */
  lingers?: boolean;
  /** The request that failed behind it. */
  request?: PageRequest;
  /** Those of the cited selectors that match where it shows. */
  matches?: string[];
  /** How many characters are left of a text that was shortened. */
  kept?: number;
  /** For a fault that the gate has no assertion for: lines of a test, before and after its action. */
  assertion?: { before?: string[]; after: string[] };
}

export interface Scene {
  exploration: Exploration;
  settings: GateSettings;
  /** The codebase has a server, and only its static files are served. */
  lacksServer: boolean;
}

/** Other refusals, such as 400 and 401, may be the right answer to what the explorer typed. */
const GONE_OR_BROKEN = /^HTTP (404|405|410|5\d\d)|^net::/;

export function faultsIn(trail: Trail, scene: Scene): Fault[] {
  const { exploration, settings } = scene;
  const gates = suspicionsIn(trail, exploration, settings).flatMap((suspicion) => weigh(suspicion, trail));
  return [...gates, ...unansweredIn(trail, exploration), ...cutOffIn(trail, exploration)].map((fault) => {
    const soFar = trail.steps.slice(0, fault.step + 1);
    // A page may ping an analytics host as it loads, and lose nothing by its being blocked.
    const needed = soFar.filter((step, index) => index > 0 || index === fault.step || !blockedIn([step]).length);
    return { ...fault, doubt: hindranceIn(needed, scene) ?? fault.doubt };
  });
}

/** What kept the page from working as it would for a user. */
export function hindranceIn(steps: readonly Step[], { lacksServer }: Scene): string | undefined {
  const blocked = blockedIn(steps).find((request) => request.blocked === 'write' || isData(request));
  if (blocked?.blocked === 'write')
    return `${blocked.method} ${new URL(blocked.url).pathname} was blocked, as --allow-writes was not given`;
  if (blocked) return `${new URL(blocked.url).host} was blocked, as --allow-host does not name it`;
  const call = steps
    .flatMap(({ requests }) => requests)
    .find((request) => request.failure && !request.blocked && (isData(request) || request.type === 'document'));
  return lacksServer && call
    ? `${new URL(call.url).pathname} needs the app's server, which --target can name`
    : missingParts(steps);
}

/** The gate doubts some things because nobody has said that they matter. Here a lead has. */
function weigh(suspicion: Suspicion, { steps }: Trail): Fault[] {
  const { rule, id, step: at, symptom } = suspicion;
  const { control, requests = [] } = steps[at] ?? {};
  if (!symptom) return [];
  if (rule === 'resource') {
    const request = requests.find(({ url, failure, blocked }) => failure && !blocked && new URL(url).pathname === id);
    if (!request || !GONE_OR_BROKEN.test(request.failure ?? '')) return [];
    // A search for a made-up word may rightly find nothing.
    const isWeak = request.failure === 'HTTP 404' && markersIn(request.url).length > 0;
    return [{ ...suspicion, request, isWeak, doubt: undefined }];
  }
  const isUnheard = control?.wiring === 'none' && !steps[0]?.errors.some(({ kind }) => kind === 'uncaught');
  if (rule === 'dead-control' && suspicion.doubt && isUnheard && !control.exhibit)
    return [{ ...suspicion, isWeak: true, doubt: undefined }];
  const request = rule === 'false-success' ? requests.find((one) => one.failure && isData(one)) : undefined;
  return [{ ...suspicion, request, isWeak: rule === 'console-error', lingers: /broken-text|overflow/.test(rule) }];
}
