// Tries leads in the browser. The gate's explorer uses the app once for all of them, and each is judged on that record.
import { messageOf, UserError, type Warn } from '../../config/errors.js';
import type { GateSettings } from '../../config/gate-settings.js';
import { WALKTHROUGH } from '../../config/settings.js';
import type { Workspace } from '../../config/workspace.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import type { Driver } from '../../gate/driver/driver.js';
import { Replayer } from '../../gate/driver/replay.js';
import { investigate } from '../../gate/evidence/investigate.js';
import type { Lab } from '../../gate/experiment/lab.js';
import { explore } from '../../gate/explore/explore.js';
import { openGate, type Gate, type TabOptions } from '../../gate/index.js';
import type { Step } from '../../gate/record/trail.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import type { Codebase } from '../codebase.js';
import { unverified, type CitedLead, type Trial } from '../lead.js';
import { readCited } from './cited.js';
import { TracingDriver } from './driver.js';
import { clickUnusedControls, followPersona, repeatWithLongText } from './extra-trails.js';
import { withUses } from './fault.js';
import { faultsIn, faultsProvenBy } from './faults.js';
import { prove } from './proof.js';
import { hasBuild, hasServer, whyNotStatic } from './runnable.js';
import { Subject } from './subject.js';
import { usesIn } from './uses.js';
import { judge, type Evidence } from './verdict.js';
import { complaintsIn } from './wording.js';

export interface TrialOptions {
  workspace: Workspace<'gate'>;
  codebase: Codebase;
  /** What the persona did, in order. */
  actions: string[];
  target?: string;
  basePath?: string;
  keptAt?: string;
  gate?: GateSettings;
  reportDir: string;
  onProgress?: (text: Text) => void;
  onWarning?: Warn;
  stop?: AbortSignal;
}

/** One trial for each lead. It never throws: where the attempt itself fails, the lead stays unverified. */
export async function tryLeads(leads: readonly CitedLead[], options: TrialOptions): Promise<Trial[]> {
  const { workspace, codebase, target, basePath, stop } = options;
  const why = target === undefined && whyNotStatic(codebase);
  if (why) return leads.map(() => unverified(`The app was not run, as ${why}. --target can name a running one.`));

  // What the settings excuse in a page is still worth knowing when a lead asks for it.
  const settings: GateSettings = {
    ...(options.gate ?? workspace.settings.gate),
    ignore: [],
    rules: { accessibility: 'off', overlap: 'off', clipped: 'off', unreadable: 'off' },
  };
  const trials: Trial[] = [];
  let gate: Gate | undefined;
  const close = (): void => void gate?.close().catch(() => undefined);
  const timer = setTimeout(close, WALKTHROUGH.trialSeconds * 1000);
  stop?.addEventListener('abort', close);
  try {
    gate = await openGate({ executablePath: await ensureBrowser(workspace.env), settings });
    stop?.throwIfAborted();
    await gate.visit(target ?? codebase.root, basePath, async (page) => {
      for await (const trial of trialsOn(page, leads, options)) trials.push(trial);
    });
    return trials;
  } catch (error) {
    const cause = error instanceof UserError ? `${error.message} ${error.remedy}` : messageOf(error).split('\n')[0];
    return leads.map((_, index) => trials[index] ?? unverified(`The attempt in the browser failed. ${cause}`));
  } finally {
    clearTimeout(timer);
    stop?.removeEventListener('abort', close);
    await gate?.close().catch(() => undefined);
  }
}

async function* trialsOn(page: TabOptions, leads: readonly CitedLead[], options: TrialOptions) {
  const { codebase, workspace, onProgress = () => undefined } = options;
  const cases = leads.map((lead) => {
    const source = codebase.files.get(lead.file) ?? '';
    return { lead, source, cited: readCited(lead, source) };
  });
  const driver = new TracingDriver(page, [...new Set(cases.flatMap(({ cited }) => cited.selectors))]);
  const replayer = new Replayer(driver);
  try {
    const evidence = await gatherEvidence(driver, replayer, leads, options);
    const {
      uses,
      exploration: { scripts },
    } = evidence;
    for (const [index, { lead, source, cited }] of cases.entries()) {
      onProgress(say.walkthrough.tryingLead(index + 1, leads.length));
      const judged = await judge(new Subject(lead, cited, source, { uses, scripts }), replayer, evidence);
      yield 'status' in judged
        ? judged
        : await prove(judged, `lead-${index + 1}`, { ...options, driver, replayer, secrets: workspace.secrets });
    }
  } finally {
    await driver.close().catch(() => undefined);
  }
}

async function gatherEvidence(
  driver: Driver,
  lab: Lab,
  leads: readonly CitedLead[],
  options: TrialOptions,
): Promise<Evidence> {
  const { codebase, actions, onProgress = () => undefined } = options;
  const { site, settings, code, documents } = driver.options;
  const { trails, ranOutOf } = await explore(driver, { onProgress, onFirstScreen: () => Promise.resolve() });
  const isStatic = site.folder !== undefined;
  if (isStatic && hasBuild(codebase)) requireScripts(trails[0]?.steps[0]);
  onProgress(say.walkthrough.followingPersona);
  trails.push(await followPersona(lab, actions));
  trails.push(...(await clickUnusedControls(lab, trails)));
  if (leads.some(({ what }) => complaintsIn(what).includes('cut')))
    trails.push(...(await repeatWithLongText(lab, trails)));

  // Counting its code may be what made the page too slow, so replays go without that, in a new tab.
  if (trails.some(({ steps }) => steps.some(({ hang }) => hang?.cause === 'busy'))) {
    code.isCounting = false;
    await driver.close();
  }
  const explored = { trails, ranOutOf, scripts: code.scripts, documents, publishing: false };
  const { exploration, proofs } = await investigate(explored, lab, settings, {
    onRule: ({ name }) => onProgress(say.gate.experimenting(name)),
  });
  const scene = { exploration, settings, lacksServer: isStatic && hasServer(codebase) };
  return {
    ...scene,
    uses: exploration.trails.flatMap(usesIn),
    sightings: [
      ...proofs.flatMap((proof) => withUses(proof.trail, faultsProvenBy(proof, scene))),
      ...exploration.trails.flatMap((trail) => withUses(trail, faultsIn(trail, scene))),
    ],
  };
}

/** On a page that was never built, every control is dead. */
function requireScripts(opened: Step | undefined): void {
  const isMissing =
    opened?.requests.some(({ type, failure, blocked }) => type === 'script' && failure && !blocked) ||
    opened?.errors.some(({ message }) => /module specifier|module script|outside a module/.test(message));
  if (isMissing)
    throw new UserError("The page's scripts do not load as they lie.", 'Build the app, and name it with --target.');
}
