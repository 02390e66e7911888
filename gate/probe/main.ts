// The probe runs in every document before the page's own code. The build bundles it into one script.
import { PROBE_NAME, type ProbeSetup } from '../record/protocol.js';
import { startAnimationsNow } from './animations.js';
import { api } from './api.js';
import { answerChoosers } from './choosers.js';
import { elapsed, installClock } from './clock.js';
import { noteCompared } from './comparisons.js';
import { trackDays } from './days.js';
import { trackBlobs } from './downloads.js';
import { trackDrawing } from './drawing.js';
import { trackEffects } from './effects.js';
import { trackFieldReads } from './field-reads.js';
import { reportVueErrors } from './frameworks.js';
import { restrain } from './harm.js';
import { lagRequests } from './lag.js';
import { trackListeners } from './listeners.js';
import { trackLookups } from './lookups.js';
import { setIgnoredSelectors } from './naming.js';
import { containNavigation, isLeaving } from './navigation.js';
import { real, type Realm } from './patch.js';
import { trackObservers } from './observers.js';
import { trackRealWork } from './pending.js';
import { beginPress } from './observe.js';
import { installRandom, reseed } from './chance.js';
import { trackRoots } from './roots.js';
import { installMuting } from './sight/muting.js';
import { trackQueries } from './sight/queries.js';
import { trackStorage } from './storage.js';

/** Given by the function that the gate wraps around this script. */
declare const setup: ProbeSetup;

type Methods = Record<string, (...args: unknown[]) => unknown>;

interface Installed {
  call(method: string, args: unknown[]): Promise<string>;
  adopt(frame: Realm): void;
  compared: typeof noteCompared;
}

/** The window's name carries the clock across a reload, and makes the next document roll other dice. */
function carryOver(): void {
  const [mark, epoch, seed] = window.name.split(' ');
  if (mark === PROBE_NAME) Object.assign(setup, { epoch: Number(epoch), seed: Number(seed) });
  window.name = '';
  const handOver = (): void => {
    if (!isLeaving()) window.name = `${PROBE_NAME} ${Math.ceil(setup.epoch + elapsed())} ${setup.seed + 1}`;
  };
  real.listen(window, 'beforeunload', handOver, { capture: true });
}

function adopt(realm: Realm): void {
  installClock(realm, setup.epoch);
  startAnimationsNow(realm);
  trackDays(realm);
  installRandom(realm);
  containNavigation(realm, setup.scope);
  restrain(realm, setup.restraint);
  trackRealWork(realm);
  lagRequests(realm);
  trackRoots(realm);
  trackStorage(realm);
  trackEffects(realm);
  answerChoosers(realm);
  trackBlobs(realm);
  trackLookups(realm);
  trackFieldReads(realm);
  trackDrawing(realm);
  trackQueries(realm);
  installMuting(realm);
  reportVueErrors(realm);
  trackObservers(realm);
  real.listen(realm, 'pointerdown', () => beginPress(true), { capture: true });
  // Last, so that the probe's own listeners are not taken for the page's.
  trackListeners(realm);
}

/** A fault of the probe must end the check, and not be blamed on the page. */
let fault: unknown;

async function call(method: string, args: unknown[]): Promise<string> {
  if (fault) throw fault as Error;
  const value: unknown = await (api as unknown as Methods)[method]?.(...args);
  return real.stringify({ value });
}

if (window === top) {
  Object.defineProperty(window, PROBE_NAME, { value: { call, adopt, compared: noteCompared } satisfies Installed });
  setIgnoredSelectors(setup.ignoredSelectors);
  carryOver();
  reseed(setup.seed);
  try {
    if (location.protocol.startsWith('http')) adopt(window);
  } catch (error) {
    fault = error;
  }
} else {
  try {
    (Reflect.get(top ?? window, PROBE_NAME) as Installed).adopt(window);
  } catch {
    // A frame of another origin keeps its own time, and is not explored.
  }
}
