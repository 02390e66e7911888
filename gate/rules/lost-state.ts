// Compares the page before and after a reload, wherever it has shown that it means to keep something.
import { say, wordsOfRule } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { causeOfLoss, keyWipedUnread, type Cause } from '../experiment/saving/cause-of-loss.js';
import {
  changesARow,
  claimIn,
  isKeeping,
  keptBy,
  leavesATrace,
  markersOn,
  movesIn,
  repeatKeeping,
  type Kept,
  type Move,
} from '../experiment/saving/keeping.js';
import { unkeptChanges, type UnkeptChange } from '../experiment/saving/kept-lists.js';
import { repeatMove, Run, type Lab } from '../experiment/lab.js';
import { withoutMove } from '../experiment/sampling.js';
import { comeBack } from '../experiment/saving/reload.js';
import { withOtherWords } from '../experiment/controls/uses.js';
import { nameElementOf } from '../record/describe.js';
import { markersIn } from '../record/markers.js';
import { moveAt, startOfEntries } from '../record/routes.js';
import { without } from '../record/text.js';
import { blockedIn, isData, notesOf, type Exploration, type LoggedError, type Step } from '../record/trail.js';
import { doubtAbout, explanationOf } from './shared/doubts.js';
import { isAboutFile } from './shared/files.js';
import { idOf } from './shared/logged.js';
import { type Proof, type Rule, type Suspicion, type Symptom } from './shared/rule.js';

/** So many moves that store something are followed through a reload, and so many that store nothing. */
const MOST = { stored: 5, unstored: 2 };

const words = wordsOfRule('lost-state', {
  en: {
    doubts: {
      unreached: 'it may show on a screen that was not reached',
      unmeant: 'the page may not mean to show it again',
    },
    brokenByStored: (message: string) => `What the page stored breaks it after a reload: ${message}`,
    quoted: (text: string) => `"${text}"`,
    whatItDid: (it: string) => `What ${it} did`,
    goneAfterReload: (claim: string | undefined, what: string, why: string) =>
      `${claim ? `The page says "${claim}". ` : ''}${what} is gone after a reload: ${why}.`,
    neverRead: (name: string) => `it never reads "${name}" back`,
    overwritten: (name: string) => `it overwrites "${name}" as it loads`,
    writtenWithout: (name: string) => `it then writes "${name}" without it`,
    otherKey: (key: string, other: string | undefined) => `it writes ${key} but reads ${other}`,
    garbled: (name: string) => `it stores "[object Object]" as "${name}"`,
    notShown: 'it is stored, but not shown again',
    notStored: 'it is not in what the page stored',
    listKeptWithout: 'the page stores that list, but without this change',
    storedLate: 'it is stored only along with a later change',
  },
  ko: {
    doubts: { unreached: '도달하지 못한 화면에 표시될 수 있습니다', unmeant: '다시 보여 줄 의도가 없을 수 있습니다' },
    brokenByStored: (message) => `새로 고침하면 페이지가 저장해 둔 값 때문에 오류가 납니다: ${message}`,
    quoted: (text) => `입력한 "${text}" 내용이`,
    whatItDid: (it) => `${it}에서 바꾼 내용이`,
    goneAfterReload: (claim, what, why) =>
      `${claim ? `페이지에 "${claim}" 문구가 나오지만 ` : ''}새로 고침하면 ${what} 사라집니다. ${why}.`,
    neverRead: (name) => `"${name}" 값을 다시 읽지 않습니다`,
    overwritten: (name) => `페이지를 불러오면서 "${name}" 값을 덮어씁니다`,
    writtenWithout: (name) => `그 내용이 빠진 채로 "${name}" 값을 다시 저장합니다`,
    otherKey: (key, other) => `${key} 키에 쓰고 ${other} 키에서 읽습니다`,
    garbled: (name) => `"${name}" 값으로 "[object Object]" 문자열을 저장합니다`,
    notShown: '저장은 되지만 다시 표시되지 않습니다',
    notStored: '페이지가 저장한 내용에 들어 있지 않습니다',
    listKeptWithout: '페이지가 그 목록을 저장하지만 이 변경은 빠져 있습니다',
    storedLate: '나중에 다른 것을 바꿀 때에만 함께 저장됩니다',
  },
});

export default {
  name: 'lost-state',
  level: 'error',
  rank: 90,
  docs: {
    when: 'a text, tick, choice or count that the page stored or called saved [is gone after a reload](experiments.md#is-it-kept), or breaks it',
    example: 'it writes `note` and reads `notes`',
    spares: 'a page that promises nothing; a save within 30 s, or as the page is left; a save that a button loads',
  },
  async *investigate(exploration, lab) {
    let keptMove: Move | undefined;
    for (const move of movesIn(exploration, isKeeping).slice(0, MOST.stored)) {
      const outcome = await followThroughReload(move, lab, exploration);
      if (typeof outcome === 'object') yield outcome;
      else if (outcome === 'kept' && markersIn(move.step.texts.join()).length > 0) keptMove ??= move;
    }
    for await (const change of unkeptChanges(exploration, lab)) if (change) yield proofOfUnkept(change);
    if (!keptMove) return;
    for (const move of movesIn(exploration, changesARow).slice(0, MOST.unstored)) {
      const proof = await followUnstored(move, keptMove, lab);
      if (proof) yield proof;
    }
  },
} satisfies Rule;

async function followThroughReload(
  move: Move,
  lab: Lab,
  exploration: Exploration,
): Promise<Proof | 'kept' | undefined> {
  const run = await repeatKeeping(move, lab);
  if (!run) return undefined;
  const [at, step] = [run.trail.steps.length - 1, run.last];
  const start = startOfEntries(run.trail.steps, at);
  let kept: Kept | undefined;
  const visit = await comeBack(
    run,
    (before) => (kept = keptBy(run.trail.steps, start, at, before))?.isBack ?? (() => true),
  );
  const { steps } = run.trail;
  const [reload] = visit.after;
  if (!reload || blockedIn(steps).some(isData)) return undefined;
  const found = (more: Pick<Suspicion, 'id' | 'message' | 'doubt' | 'symptom' | 'place'>): Proof => ({
    trail: run.trail,
    suspicion: { step: steps.indexOf(reload), element: step.element, ...more, doubt: more.doubt ?? doubtAbout(steps) },
  });

  const error = await errorFromStored(run, at, reload, lab);
  if (error) {
    const message = words.brokenByStored(error.message);
    const doubt = isAboutFile(error, steps) ? say.findings.unsuitedFile : undefined;
    return found({ id: 'breaks', message, doubt, place: error.place, symptom: { kind: 'error' } });
  }
  if (!kept) return undefined;
  // A count may be found again by chance. It cannot have come back from a key that was wiped before it was read.
  const wiped = kept.text === undefined ? keyWipedUnread(step, reload, steps[0] as Step) : undefined;
  const isCountOrLook = !kept.text && !kept.isChoice;
  // A move that led to another screen showed no count. That screen need not be the one to open.
  const hasStayed = step.view.controls.some(({ family }) => family === step.control?.family);
  if (visit.isFound && !wiped && !(isCountOrLook && hasStayed)) return 'kept';
  const cause: Cause | undefined = wiped
    ? { key: wiped, why: 'overwritten' }
    : await causeOfLoss(kept, run, at, visit, lab, exploration);
  // It may also come back in another form. Then a page on which the move was never made would differ.
  const mayBeBack = isCountOrLook && (visit.isFound || cause?.why !== 'unstored');
  if (!cause || (mayBeBack && (await leavesATrace(run, at, lab)))) return visit.isFound ? 'kept' : undefined;
  return found({
    id: cause.key,
    message: lossOf(step, kept, explain(cause)),
    doubt: cause.doubt && words.doubts[cause.doubt],
    symptom: { kind: 'lost', text: kept.text, keptAt: at + 1 },
  });
}

/** The page loads well with empty storage, and fails with what it has stored itself. */
async function errorFromStored(run: Run, at: number, reload: Step, lab: Lab): Promise<LoggedError | undefined> {
  const { steps } = run.trail;
  const known = new Set(steps[0]?.errors.map(idOf));
  const errors = reload.errors.filter((one) => one.kind !== 'console-warning' && !known.has(idOf(one)));
  if (errors.length === 0 || notesOf([reload], 'found').length === 0) return undefined;
  const plain = errors.find((one) => one.kind === 'uncaught' && !explanationOf(one, steps));
  if (plain) return plain;
  // A blocked request explains nothing if it is blocked without the move too, and no error comes of it then.
  const twin = (await withoutMove(run, at, lab))[steps.indexOf(reload)];
  const hostsOf = (step: Step): string[] => [...new Set(blockedIn([step]).map(({ url }) => new URL(url).host))];
  if (!twin || without(hostsOf(reload), hostsOf(twin)).length > 0) return undefined;
  return errors.find(
    (one) => explanationOf(one, steps)?.by !== 'device' && !twin.errors.some((other) => idOf(other) === idOf(one)),
  );
}

/** A tick that stores nothing may be meant to go. It is not, if the next save of the list takes it along. */
async function followUnstored(move: Move, keptMove: Move, lab: Lab): Promise<Proof | undefined> {
  const run = await repeatMove(lab, move.trail, move.index, (step) => step.response === 'shown');
  if (!run) return undefined;
  const [{ plan }, at, step] = [run, run.trail.steps.length - 1, run.last];
  const earlier = run.trail.steps[at - 1] as Step;
  const [removed] = without(markersIn(earlier.view.texts.join()), markersIn(step.view.texts.join()));
  const ticks = without(step.view.values, earlier.view.values);
  const countIn = ({ view }: Step): number => view.values.filter((value) => ticks.includes(value)).length;
  const holds = (later: Step): boolean =>
    step.control?.kind === 'toggle'
      ? ticks.length > 0 && countIn(later) >= countIn(step)
      : removed !== undefined && !markersOn(later).includes(removed);
  const hasList = (later: Step): boolean =>
    markersOn(later).length > 0 || later.view.controls.some(({ key }) => key === step.control?.key);

  const alone = await comeBack(run, () => hasList);
  if (!alone.isFound || !holds(alone.before) || holds(alone.after.at(-1) as Step)) return undefined;
  const save = moveAt(keptMove.trail.steps, keptMove.index).map((action) => withOtherWords(action, 3));
  const later = await Run.start(lab, { ...plan, actions: [...plan.actions, ...save] });
  const along = await comeBack(later, () => hasList);
  if (!along.isFound || !holds(along.after.at(-1) as Step)) return undefined;
  const symptom = { kind: 'lost', keptAt: at + 1 } as const;
  const message = lossOf(step, {}, explain({ why: 'late', key: '' }));
  return {
    trail: run.trail,
    suspicion: {
      id: step.control?.family ?? '',
      step: run.trail.steps.length - 1,
      message,
      element: step.element,
      symptom,
      doubt: doubtAbout(run.trail.steps),
    },
  };
}

function proofOfUnkept({ trail, step, text, back }: UnkeptChange): Proof {
  const { element, control } = step;
  const message = lossOf(step, { text }, words.listKeptWithout);
  const symptom: Symptom = {
    kind: 'texts',
    ...(back ? { gone: [back.text], times: back.times } : { shown: [text ?? ''] }),
  };
  const doubt = doubtAbout(trail.steps);
  return {
    trail,
    suspicion: { id: control?.family ?? '', step: trail.steps.length - 1, message, element, symptom, doubt },
  };
}

function lossOf(step: Step, { text }: Pick<Kept, 'text'>, why: Text): Text {
  const it = nameElementOf(step);
  const what = text ? words.quoted(text) : words.whatItDid(it);
  const claim = claimIn(step);
  return words.goneAfterReload(claim, what, why);
}

function explain({ why, key, other }: Cause): Text {
  const name = key.replace(/^\w+:/, '');
  return {
    unread: words.neverRead(name),
    overwritten: words.overwritten(name),
    dropped: words.writtenWithout(name),
    otherKey: words.otherKey(key, other),
    garbled: words.garbled(name),
    unshown: words.notShown,
    unstored: words.notStored,
    late: words.storedLate,
  }[why];
}
