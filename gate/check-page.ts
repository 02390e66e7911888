// One page through the gate: explore, judge, present.
import { textOf, TranslatedError, UserError, type Warn } from '../config/errors.js';
import type { GateSettings } from '../config/gate-settings.js';
import { say } from '../language/say.js';
import { mapText, type Text } from '../language/text.js';
import { withTranslations } from '../language/translations.js';
import { unlessItDies, type GateBrowser } from './browser/launch.js';
import { Deadline } from './driver/deadline.js';
import { Driver, resetIfWritten, type DriverOptions } from './driver/driver.js';
import { Replayer } from './driver/replay.js';
import { shouldWorkApart, runApart } from './driver/side-by-side.js';
import { tabOptionsFor } from './driver/tab.js';
import { investigate } from './evidence/investigate.js';
import { judge } from './evidence/judge.js';
import { present, save } from './evidence/present.js';
import { sourceFinder } from './evidence/source.js';
import type { PageRecord } from './experiment/saved.js';
import { describeStates, summarise } from './explore/coverage.js';
import { explore } from './explore/explore.js';
import { verdictOf, type Finding } from './findings.js';
import { screenText } from './record/describe.js';
import { allSteps, blockedIn, isCodeOrData, type Exploration, type Screen } from './record/trail.js';
import type { Evidence, GateResult, Observed, Picture } from './result.js';
import { isNeverShown } from './rules/blank.js';
import type { Login } from './session/login.js';
import { openSession } from './session/open.js';
import { withSnapshots } from './snapshots/index.js';
import type { SnapshotOptions } from './snapshots/options.js';
import { openSite } from './target/site.js';

/** No experiment begins after this share of a check's time. The rest is for confirming errors, and their pictures. */
const EXPERIMENTS_TIME_SHARE = 0.8;

export interface CheckOptions {
  /** This target's own, in place of those that the gate was opened with. */
  settings?: GateSettings;
  /** The subpath under which a folder will be published. By default it is the site's root. */
  basePath?: string;
  /** The page is about to go public, so a script or data that had to be blocked is an error. */
  publishing?: boolean;
  /** Where screenshots go. Without it, none are taken. */
  evidenceDir?: string;
  /** Where generated tests find the page's files, if the target is a copy that will be gone. */
  keptAt?: string;
  /** Compares each screen with its saved picture, or saves that. */
  snapshots?: SnapshotOptions;
  /** Every fresh page begins logged in with it. */
  login?: Login;
  /** Puts the server's data back. It is called first, and again whenever the check has written to the server. */
  reset?: () => Promise<void>;
  onProgress?: (text: Text) => void;
  /** Is told when a file in `evidenceDir` is renamed to make room. */
  onWarning?: Warn;
  /** Is given all that was observed, once the page is judged. */
  onRecord?: (record: PageRecord) => void;
  /** Is given what a user could have seen, and where the errors showed. */
  onObserved?: (observed: Observed) => void;
}

export async function checkPage(
  browser: GateBrowser,
  settings: GateSettings,
  target: string,
  options: CheckOptions,
): Promise<GateResult> {
  const { login, publishing, basePath } = options;
  const site = await openSite(target, settings.allowHosts, basePath, {
    fallback: !publishing,
    hasLogin: Boolean(login),
  });
  try {
    return { target, ...(await unlessItDies(browser, examineApp(tabOptionsFor(browser, site, settings), options))) };
  } catch (error) {
    if (error instanceof Error && login) error.message = login.mask(error.message);
    if (error instanceof UserError) throw error;
    const cause = browser.browser.isConnected()
      ? mapText(textOf(error), (said) => said.split('\n')[0] ?? '')
      : say.gate.browserDied;
    throw new UserError(say.gate.couldNotCheck(target, cause), say.gate.checkAgain, { cause: error });
  } finally {
    await site.close();
  }
}

type Examined = Omit<GateResult, 'target'>;

async function examineApp(tabOptions: DriverOptions, options: CheckOptions): Promise<Examined> {
  const { login, reset, onProgress } = options;
  await reset?.();
  if (login) onProgress?.(say.gate.loggingIn);
  const session = login && (await openSession(login, tabOptions));
  const page = { ...tabOptions, session, reset };
  const examined = await withSnapshots(examine, page, options);
  await resetIfWritten(page);
  // A server that is down fails the check by its own finding. Without one, nothing behind the login may pass unseen.
  if (session?.outage && !examined.findings.some(({ rule, severity }) => rule === 'resource' && severity === 'error'))
    throw session.outage;
  return login?.maskAll(examined) ?? examined;
}

async function examine(tabOptions: DriverOptions, options: CheckOptions): Promise<Examined> {
  const deadline = new Deadline(tabOptions.settings.maxSeconds);
  for (let attempt = 0; attempt < 2; attempt++) {
    const driver = new Driver(tabOptions, deadline);
    const examined = await examineWith(driver, options).finally(() => driver.close().catch(() => undefined));
    if (examined) return examined;
  }
  throw new TranslatedError(say.gate.tabStoppedTwice);
}

/** Undefined if a hang that did not show again cut the exploration short. What was not explored has not passed. */
async function examineWith(driver: Driver, options: CheckOptions): Promise<Examined | undefined> {
  const { publishing = false, evidenceDir, onProgress = () => undefined } = options;
  const { site, settings, code, documents, writes } = driver.options;
  const firstScreens: Picture[] = [];
  const onFirstScreen = async (screen: Screen): Promise<void> => {
    const picture = evidenceDir && (await driver.screenshot());
    if (!evidenceDir || !picture) return;
    firstScreens.push({
      ...withTranslations({ step: say.gate.onScreen(screenText(screen)) }),
      path: await save(evidenceDir, `${screen}.png`, picture, options.onWarning),
    });
  };
  const explored = await explore(driver, { onProgress, onFirstScreen });
  const isRunning = site.folder === undefined || undefined;
  const hasLogin = options.login && true;
  const seen: Exploration = { ...explored, scripts: code.scripts, documents, publishing, isRunning, hasLogin };
  if (seen.trails.length === 0) throw new TranslatedError(say.gate.didNotOpen(settings.maxSeconds));
  if (!publishing) refuseIfBlankedByBlock(seen);

  // Counting its code may be what made the page too slow, so it is judged without that.
  if (allSteps(seen).some(({ hang }) => hang?.cause === 'busy')) code.isCounting = false;
  code.isCostSettled = true;
  const replayer = new Replayer(driver);
  replayer.timeShare = EXPERIMENTS_TIME_SHARE;
  const investigation = await investigate(seen, replayer, settings, {
    onRule: ({ name }) => onProgress(say.gate.experimenting(name)),
    runApart: shouldWorkApart(seen, driver) ? (jobs) => runApart(replayer, jobs) : undefined,
  });
  replayer.timeShare = 1;
  onProgress(say.gate.replaying);
  const { errors, warnings } = await judge(investigation, replayer, settings);
  if (errors.length === 0 && warnings.some(({ rule, suspicion }) => rule.name === 'hang' && suspicion.doubt))
    return undefined;
  options.onRecord?.({ exploration: seen, replays: replayer.notebook.replays, looks: replayer.notebook.looks });

  const { exploration } = investigation;
  const { login } = options;
  // An excerpt of the source may begin in the middle of a token.
  if (login) for (const [url, text] of documents) documents.set(url, login.mask(text, true));
  const scene = {
    site,
    login,
    settings,
    replayer,
    keptAt: options.keptAt,
    epoch: driver.epoch,
    folder: evidenceDir,
    onWarning: options.onWarning,
    sourceOf: sourceFinder(site, exploration),
  };
  const presented: [Finding, Evidence][] = [];
  for (const sighting of [...errors, ...warnings]) {
    presented.push(
      await present(sighting, errors.includes(sighting) ? 'error' : 'warning', presented.length + 1, scene),
    );
  }
  const findings = presented.map(([finding]) => finding);
  const faults = errors.map(({ rule, suspicion, trail }) => ({
    rule: rule.name,
    trail: { ...trail, steps: trail.steps.slice(0, suspicion.step + 1) },
    flaw: suspicion.symptom?.kind === 'flaw' ? suspicion.symptom.flaw : undefined,
  }));
  options.onObserved?.({ exploration, faults });
  return {
    verdict: verdictOf(findings),
    findings,
    coverage: {
      ...summarise({ ...seen, ranOutOf: exploration.ranOutOf }, code.share),
      ...(isRunning && writes.summarise()),
    },
    evidence: presented.map(([, backing]) => backing),
    ...withTranslations({ states: describeStates(seen.trails) }),
    firstScreens,
  };
}

function refuseIfBlankedByBlock(exploration: Exploration): void {
  const hosts = new Set(
    blockedIn(allSteps(exploration))
      .filter(isCodeOrData)
      .map(({ url }) => new URL(url).host),
  );
  if (hosts.size === 0 || !isNeverShown(exploration)) return;
  throw new UserError(say.gate.blankWhileBlocked([...hosts].join(', ')), say.gate.allowRequests);
}
