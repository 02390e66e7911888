// Tries leads in the browser. The gate's explorer uses the app once for all of them, and each is judged on that record.
import { messageOf, UserError } from '../../config/errors.js';
import type { GateSettings } from '../../config/gate-settings.js';
import { WALKTHROUGH } from '../../config/settings.js';
import type { Workspace } from '../../config/workspace.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { explore } from '../../gate/explore/explore.js';
import { openGate, type Gate, type TabOptions } from '../../gate/index.js';
import type { Step } from '../../gate/record/trail.js';
import type { Codebase } from '../codebase.js';
import { unverified, type CitedLead, type Trial } from '../lead.js';
import { readCited } from './cited.js';
import { followPersona, repeatWithLongText } from './errands.js';
import { faultsIn } from './faults.js';
import { prove } from './proof.js';
import { sightingsIn } from './replay.js';
import { hasBuild, hasServer, whyNotStatic } from './runnable.js';
import { Subject } from './subject.js';
import { judge } from './verdict.js';
import { usesIn, Witness } from './witness.js';
import { complaintsIn } from './wording.js';

export interface TrialOptions {
  workspace: Workspace;
  codebase: Codebase;
  /** What the persona did, in order. */
  actions: string[];
  target?: string;
  basePath?: string;
  keptAt?: string;
  gate?: GateSettings;
  reportDir: string;
  onProgress?: (text: string) => void;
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
    rules: { accessibility: 'off' },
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
  const witness = new Witness(page, [...new Set(cases.flatMap(({ cited }) => cited.selectors))]);
  try {
    const { trails } = await explore(witness, { onProgress, onFirstScreen: () => Promise.resolve() });
    const isStatic = page.site.folder !== undefined;
    if (isStatic && hasBuild(codebase)) requireScripts(trails[0]?.steps[0]);
    onProgress("following the persona's steps");
    trails.push(await followPersona(witness, options.actions));
    if (leads.some(({ what }) => complaintsIn(what).includes('cut')))
      trails.push(...(await repeatWithLongText(witness, trails)));

    const { scripts } = page.code;
    const exploration = { trails, scripts, documents: page.documents, publishing: false };
    const scene = { exploration, settings: page.settings, lacksServer: isStatic && hasServer(codebase) };
    const uses = trails.flatMap(usesIn);
    const evidence = {
      ...scene,
      uses,
      sightings: trails.flatMap((trail) => sightingsIn(trail, faultsIn(trail, scene))),
    };
    for (const [index, { lead, source, cited }] of cases.entries()) {
      onProgress(`trying lead ${index + 1} of ${leads.length}`);
      const judged = await judge(new Subject(lead, cited, source, { uses, scripts }), witness, evidence);
      yield 'status' in judged
        ? judged
        : await prove(judged, `lead-${index + 1}`, witness, { ...options, secrets: workspace.secrets });
    }
  } finally {
    await witness.close().catch(() => undefined);
  }
}

/** On a page that was never built, every control is dead. */
function requireScripts(opened: Step | undefined): void {
  const isMissing =
    opened?.requests.some(({ type, failure, blocked }) => type === 'script' && failure && !blocked) ||
    opened?.errors.some(({ message }) => /module specifier|module script|outside a module/.test(message));
  if (isMissing)
    throw new UserError("The page's scripts do not load as they lie.", 'Build the app, and name it with --target.');
}
