// Hiding the symptom is no repair. This replays on a repaired page what the old one did, and uses no model.
import { textOf } from '../config/errors.js';
import type { Finding } from '../gate/findings.js';
import type { PageFiles } from '../gate/lint/page.js';
import { allSteps, notesOf } from '../gate/record/trail.js';
import type { GateResult, Observed } from '../gate/result.js';
import { say } from '../language/say.js';
import { distinct, type Text } from '../language/text.js';
import { textIn, withTranslations } from '../language/translations.js';
import { findDeletions, findGutting, readEdit } from './edit.js';
import { findHiddenTexts } from './looks.js';
import { findLosses } from './losses.js';
import { findStandstill } from './progress.js';
import { threw, type Labs, type Pair } from './replay.js';
import { readSource, type Source } from './source.js';
import { countClips, sizingOf } from './styles.js';
import { findSwallowing } from './swallowing.js';

const MOST_FINDINGS = 8;
/** The rules whose errors keep a step from doing its work. */
const STOPPING = /^(dead-control|blocked-control|page-error|hang)$/;

export interface Version {
  files: PageFiles;
  /** Both are missing for a page that lint stopped. */
  result?: GateResult;
  observed?: Observed;
}

/** Lends a browser in which both versions can be replayed. */
export type WithLabs = (use: (labs: Labs) => Promise<Text[]>) => Promise<Text[]>;

/** Errors of the rule `false-repair`. None, if `after` gets further than `before` and keeps all that it offered. */
export async function findFalseRepairs(before: Version, after: Version, withLabs: WithLabs): Promise<Finding[]> {
  const [old, now] = [readSource(before.files), readSource(after.files)];
  const messages = findInSource(before, old, now);
  const [was, is] = [before.observed, after.observed];
  if (messages.length === 0 && was && is) {
    const isMended = after.result?.verdict === 'pass';
    const pair = { old: was, now: is, edit: readEdit(old, now) };
    messages.push(...findClipping(before, after, old, now));
    messages.push(
      ...(await withLabs((labs) => findByReplay({ ...pair, labs }, isMended)).catch((error: unknown) => [
        say.repair.replaysUnfinished(textOf(error)),
      ])),
    );
  }
  return distinct(messages)
    .slice(0, MOST_FINDINGS)
    .map((message) => ({ rule: 'false-repair', severity: 'error', ...withTranslations({ message }), steps: [] }));
}

async function findByReplay(pair: Pair, isMended: boolean): Promise<Text[]> {
  // While errors remain, what does not work or show may only be not mended yet.
  if (!isMended) return findLosses(pair, { controlsOnly: true });
  const { old, now } = pair;
  const messages: Text[] = [];
  for (const fault of old.faults.filter(({ rule }) => STOPPING.test(rule))) {
    const message = await findStandstill(fault, pair);
    if (message) messages.push(message);
  }
  for (const fault of old.faults) messages.push(...(await findHiddenTexts(fault, pair)));
  const saves = notesOf(allSteps(now.exploration), 'store').some(({ value }) => value !== null);
  if (!saves && old.faults.some(({ rule }) => rule === 'lost-state')) messages.push(say.repair.savesNothing);
  return messages.length > 0 ? messages : findLosses(pair);
}

/** What no replay can see: an error that is swallowed, and the parts of a page that never ran. */
function findInSource({ result, observed }: Version, old: Source, now: Source): Text[] {
  const errors = result?.evidence.filter((_, index) => result.findings[index]?.severity === 'error') ?? [];
  const lines = errors.flatMap(({ source }) => source?.lines.find(({ number }) => number === source.line)?.text ?? []);
  const steps = observed ? allSteps(observed.exploration) : [];
  const hasRun = steps[0] !== undefined && !threw(steps[0]);
  const met = hasRun ? steps.flatMap(({ view }) => view.controls.map(({ name }) => name)) : [];
  return [
    ...findDeletions(old, now, met),
    ...findSwallowing(
      old.scripts,
      now.scripts,
      errors.map(({ text }) => text.en),
      lines,
    ),
    ...(hasRun ? [] : findGutting(old, now)),
  ];
}

function findClipping(before: Version, after: Version, old: Source, now: Source): Text[] {
  const overflows = before.observed?.faults.filter(({ rule }) => rule === 'overflow') ?? [];
  const cutIn = ({ result }: Version) => result?.findings.find(({ rule }) => rule === 'cut-off');
  const cut = overflows.length > 0 && !cutIn(before) && cutIn(after);
  if (cut) return [say.repair.onlyClipped(textIn(cut, 'message'))];
  if (after.result?.verdict !== 'pass') return [];
  // To clip an ornament is the right cure.
  const wasContent = overflows.some(({ trail }) => {
    const { text, widest } = trail.steps.at(-1)?.view.overflow ?? {};
    return widest && (text?.trim() || widest.role !== 'element');
  });
  return wasContent && countClips(now.text) > countClips(old.text) && sizingOf(now.text) === sizingOf(old.text)
    ? [say.repair.onlyClippedSameSize]
    : [];
}
