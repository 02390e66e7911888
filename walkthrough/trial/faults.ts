// The faults that a trail shows: those of the gate's rules, and dead ends that only a lead makes worth a look.
import type { RuleSettings } from '../../config/gate-settings.js';
import { markersIn } from '../../gate/record/markers.js';
import { blockedIn, isData, type Exploration, type Step, type Trail } from '../../gate/record/trail.js';
import { missingParts } from '../../gate/rules/shared/doubts.js';
import { RULES, sightingsIn } from '../../gate/rules/shared/registry.js';
import type { Rule, Sighting } from '../../gate/rules/shared/rule.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { cutOff } from './cut-off.js';
import type { Fault } from './fault.js';
import { noAnswer } from './no-answer.js';

export interface Scene {
  exploration: Exploration;
  settings: RuleSettings;
  /** The codebase has a server, and only its static files are served. */
  lacksServer: boolean;
}

/** Other refusals, such as 400 and 401, may be the right answer to what the explorer typed. */
const GONE_OR_BROKEN = /^HTTP (404|405|410|5\d\d)|^net::/;

const OWN_RULES = [noAnswer, cutOff];

export function ruleOf({ rule }: Fault): Rule {
  return [...OWN_RULES, ...RULES].find(({ name }) => name === rule) as Rule;
}

export function faultsIn(trail: Trail, scene: Scene): Fault[] {
  const { exploration, settings } = scene;
  const gates = sightingsIn(trail, exploration, settings).flatMap(weigh);
  const own = OWN_RULES.flatMap((rule) => rule.inspect(trail, exploration));
  return [...gates, ...own].map((fault) => withHindrance(fault, trail, scene));
}

/** What one of the gate's experiments proved. */
export function faultsProvenBy(proof: Sighting, scene: Scene): Fault[] {
  return weigh(proof).map((fault) => withHindrance({ ...fault, isProven: true }, proof.trail, scene));
}

function withHindrance(fault: Fault, { steps }: Trail, scene: Scene): Fault {
  // A page may ping an analytics host as it loads, and lose nothing by its being blocked.
  const needed = steps
    .slice(0, fault.step + 1)
    .filter((step, index) => index > 0 || index === fault.step || !blockedIn([step]).length);
  return { ...fault, doubt: hindranceIn(needed, scene) ?? fault.doubt };
}

/** What kept the page from working as it would for a user. */
export function hindranceIn(steps: readonly Step[], { lacksServer }: Scene): Text | undefined {
  const blocked = blockedIn(steps).find((request) => request.blocked === 'write' || isData(request));
  if (blocked?.blocked === 'write') {
    const call = `${blocked.method} ${new URL(blocked.url).pathname}`;
    return say.walkthrough.writeBlocked(call);
  }
  if (blocked) {
    const { host } = new URL(blocked.url);
    return say.walkthrough.hostBlocked(host);
  }
  const call = steps
    .flatMap(({ requests }) => requests)
    .find((request) => request.failure && !request.blocked && (isData(request) || request.type === 'document'));
  if (!lacksServer || !call) return missingParts(steps);
  const { pathname } = new URL(call.url);
  return say.walkthrough.needsServer(pathname);
}

/** The gate doubts some things because nobody has said that they matter. Here a lead has. */
function weigh({ rule: { name: rule }, suspicion, trail: { steps } }: Sighting): Fault[] {
  const { id, step: at, symptom } = suspicion;
  const { control, requests = [] } = steps[at] ?? {};
  if (!symptom) return [];
  if (rule === 'resource') {
    const request = requests.find(({ url, failure, blocked }) => failure && !blocked && new URL(url).pathname === id);
    if (!request || !GONE_OR_BROKEN.test(request.failure ?? '')) return [];
    // A search for a made-up word may rightly find nothing.
    const isWeak = request.failure === 'HTTP 404' && markersIn(request.url).length > 0;
    return [{ ...suspicion, rule, request, isWeak, doubt: undefined }];
  }
  const isUnheard = control?.wiring === 'none' && !steps[0]?.errors.some(({ kind }) => kind === 'uncaught');
  if (rule === 'dead-control' && suspicion.doubt && isUnheard && !control.exhibit)
    return [{ ...suspicion, rule, isWeak: true, doubt: undefined }];
  const request = rule === 'false-success' ? requests.find((one) => one.failure && isData(one)) : undefined;
  return [
    { ...suspicion, rule, request, isWeak: rule === 'console-error', lingers: /broken-text|overflow/.test(rule) },
  ];
}
