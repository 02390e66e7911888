// Compares the page before and after a reload, wherever it has shown that it means to keep something.
import type { Text } from '../../language/text.js';
import { contentOf, differences, screenOf, without } from '../experiment/compare.js';
import { repeatMove, Run, type Lab } from '../experiment/lab.js';
import { unwrittenKeys } from '../experiment/other-states.js';
import { comeBack, storesIn, type Return } from '../experiment/reload.js';
import { withOtherWords } from '../experiment/suspects.js';
import { claimsIn } from '../record/claims.js';
import { nameElement } from '../record/describe.js';
import { markersIn } from '../record/markers.js';
import { moveAt, startOfEntries } from '../record/routes.js';
import { allSteps, notesOf, withoutPress, type Exploration, type Step, type Trail } from '../record/trail.js';
import { blockedIn, doubtAbout, excuseFor, isData } from './shared/doubts.js';
import { idOf } from './shared/logged.js';
import type { Proof, Rule, Suspicion } from './shared/rule.js';

/** So many moves that store something are followed through a reload, and so many that store nothing. */
const MOST = { stored: 5, unstored: 2 };

const WHY = {
  unread: (key: string): Text => ({ en: `it never reads "${key}" back`, ko: `"${key}" 값을 다시 읽지 않습니다` }),
  overwritten: (key: string): Text => ({
    en: `it overwrites "${key}" as it loads`,
    ko: `페이지를 불러오면서 "${key}" 값을 덮어씁니다`,
  }),
  otherKey: (key: string, read: string): Text => ({
    en: `it writes ${key} but reads ${read}`,
    ko: `${key} 키에 쓰고 ${read} 키에서 읽습니다`,
  }),
  unshown: { en: 'it is stored, but not shown again', ko: '저장은 되지만 다시 표시되지 않습니다' },
  unstored: { en: 'it is not in what the page stored', ko: '페이지가 저장한 내용에 들어 있지 않습니다' },
  late: { en: 'it is stored only along with a later change', ko: '나중에 다른 것을 바꿀 때에만 함께 저장됩니다' },
};
const DOUBTS = {
  unreached: { en: 'it may show on a screen that was not reached', ko: '도달하지 못한 화면에 표시될 수 있습니다' },
  unmeant: { en: 'the page may not mean to show it again', ko: '다시 보여 줄 의도가 없을 수 있습니다' },
};

export default {
  name: 'lost-state',
  level: 'error',
  rank: 90,
  docs: {
    when: 'a text, tick, choice or count that the page stored or called saved [is gone after a reload](gate.md#is-it-kept), or breaks it',
    example: 'it writes `note` and reads `notes`',
    spares: 'a page that promises nothing; a save within 30 s, or as the page is left; a save that a button loads',
  },
  async *investigate(exploration, lab) {
    let keeper: Move | undefined;
    for (const move of movesIn(exploration, isKeeping).slice(0, MOST.stored)) {
      const outcome = await followThroughReload(move, lab, exploration);
      if (typeof outcome === 'object') yield outcome;
      else if (outcome === 'kept' && markersIn(move.step.texts.join()).length > 0) keeper ??= move;
    }
    if (!keeper) return;
    for (const move of movesIn(exploration, changesARow).slice(0, MOST.unstored)) {
      const proof = await followUnstored(move, keeper, lab);
      if (proof) yield proof;
    }
  },
} satisfies Rule;

interface Move {
  trail: Trail;
  index: number;
  step: Step;
}

/** What a move put on the screen, and so what is looked for after the reload. */
interface Kept {
  text?: string;
  isChoice?: boolean;
  isBack: (step: Step) => boolean;
}

const claimIn = (step: Step): string | undefined => claimsIn(step).find(({ deed }) => deed === 'save')?.text;
const markersOn = ({ view }: Step): string[] => markersIn(contentOf(view).join());
const isChoice = ({ control }: Step): boolean =>
  /^(toggle|choice|slider)$/.test(control?.kind ?? '') && control?.role !== 'radio';

function isKeeping(step: Step): boolean {
  return (
    claimIn(step) !== undefined || (step.response !== 'none' && storesIn([step]).some(({ value }) => value !== null))
  );
}

function changesARow(step: Step, before: Step): boolean {
  const removes =
    without(markersIn(before.view.texts.join()), markersIn(step.view.texts.join())).length > 0 &&
    step.texts.length <= 2;
  const isRow =
    step.control?.kind === 'toggle' ? step.control.form === undefined : step.control?.kind === 'button' && removes;
  return isRow && step.response === 'shown' && notesOf([step], 'store').length === 0;
}

/** One for each sort of control: typed text and claims first, then choices. */
function movesIn({ trails }: Exploration, wanted: (step: Step, before: Step) => boolean): Move[] {
  const weightOf = ({ step, trail, index }: Move): number => {
    const stored = markersIn(
      storesIn([step])
        .map(({ value }) => value)
        .join(),
    );
    const isHandedIn = moveAt(trail.steps, index).some(
      (action) => action.kind === 'fill' && markersIn(action.value).length > 0,
    );
    const isListed = stored.some((marker) => step.texts.join().includes(marker));
    return [isListed, isHandedIn, isHandedIn && stored.length > 0, claimIn(step), isChoice(step)].filter(Boolean)
      .length;
  };
  const moves = trails
    .flatMap((trail) => trail.steps.map((step, index) => ({ trail, step, index })))
    .filter(({ trail, step, index }) => step.done && !step.loaded && wanted(step, trail.steps[index - 1] as Step))
    .map((move) => ({ ...move, weight: weightOf(move) }))
    .sort((a, b) => b.weight - a.weight || a.index - b.index);
  const sortOf = ({ step }: Move): string => step.control?.family ?? step.action.kind;
  return moves.filter((move) => moves.find((other) => sortOf(other) === sortOf(move)) === move);
}

async function followThroughReload(
  move: Move,
  lab: Lab,
  exploration: Exploration,
): Promise<Proof | 'kept' | undefined> {
  const run = await repeatMove(lab, move.trail, move.index, isKeeping);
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

  // The page loads well with empty storage, and fails with what it has stored itself.
  const known = new Set(steps[0]?.errors.map(idOf));
  const error = reload.errors.find((one) => one.kind === 'uncaught' && !known.has(idOf(one)) && !excuseFor(one, steps));
  if (error && notesOf([reload], 'found').length > 0) {
    const message = {
      en: `What the page stored breaks it after a reload: ${error.message}`,
      ko: `새로 고침하면 페이지가 저장해 둔 값 때문에 오류가 납니다: ${error.message}`,
    };
    return found({ id: 'breaks', message, place: error.place, symptom: { kind: 'error' } });
  }
  if (!kept) return undefined;
  if (visit.isFound) return 'kept';
  // A count or a look may come back in another form. Then a page on which the move was never made would differ.
  if (!kept.text && !kept.isChoice && (await leavesATrace(run, at, lab))) return undefined;

  const cause = await causeOfLoss(kept, run, at, visit, lab, exploration);
  return (
    cause &&
    found({
      id: cause.key,
      message: lossOf(step, kept, cause.why),
      doubt: cause.doubt,
      symptom: { kind: 'lost', text: kept.text, keptAt: at + 1 },
    })
  );
}

function keptBy(steps: readonly Step[], start: number, at: number, before: Step): Kept | undefined {
  const [earlier, step] = [steps[start - 1] as Step, steps[at] as Step];
  const stored = markersIn(
    storesIn([step, before])
      .map(({ value }) => value)
      .join(),
  );
  // Text left in a field may belong to another button, unless this one saved nothing else or submits it.
  const isHandedIn =
    claimIn(step) !== undefined && (step.control?.form !== undefined || notesOf([step, before], 'store').length === 0);
  const typed = without(markersOn(before), markersOn(earlier));
  const text = typed.find(
    (marker) => stored.includes(marker) || (claimIn(step) && (isHandedIn || step.texts.join().includes(marker))),
  );
  if (text) return { text, isBack: (later) => markersOn(later).includes(text) };

  const made = without(contentOf(step.view), contentOf((steps[at - 1] as Step).view));
  const lasting = without(made, without(made, contentOf(before.view))).filter(
    (fact) => fact !== `text ${claimIn(step)}`,
  );
  const chosen = isChoice(step) ? lasting.filter((fact) => fact.startsWith('value')) : [];
  const facts = chosen.length > 0 ? chosen : lasting;
  const countIn = ({ view }: Step, fact: string): number => contentOf(view).filter((one) => one === fact).length;
  if (facts.length > 0)
    return {
      isChoice: chosen.length > 0,
      isBack: (later) => facts.some((fact) => countIn(later, fact) >= countIn(before, fact)),
    };
  const isRestyled = before.view.paint !== steps[at - 1]?.view.paint && before.view.paint === step.view.paint;
  return isRestyled ? { isBack: ({ view }) => view.paint === before.view.paint } : undefined;
}

async function leavesATrace({ plan, trail }: Run, at: number, lab: Lab): Promise<boolean> {
  const step = trail.steps[at] as Step;
  const actions = plan.actions.with(at - 1, step.control ? withoutPress(step) : { kind: 'resize' });
  const { steps } = await lab.replay({ ...plan, actions });
  return differences(trail.steps.slice(at + 2), steps.slice(at + 2), ({ view }) => screenOf(view)).length > 0;
}

interface Cause {
  key: string;
  why: Text;
  doubt?: Text;
}

async function causeOfLoss(
  kept: Kept,
  run: Run,
  at: number,
  visit: Return,
  lab: Lab,
  exploration: Exploration,
): Promise<Cause | undefined> {
  const { steps } = run.trail;
  const step = steps[at] as Step;
  const unreached = visit.hasLookedEverywhere ? undefined : DOUBTS.unreached;
  const stores = storesIn([step, visit.before]).filter(({ value }) => value !== null);
  const holders = kept.text ? stores.filter(({ value }) => markersIn(value ?? '').includes(kept.text ?? '')) : stores;
  const read = new Set(notesOf([...allSteps(exploration), ...visit.after], 'read').map(({ key }) => key));
  const isUnread = (key: string): boolean =>
    /^(local|session)Storage:/.test(key) && !read.has(key) && !read.has(key.replace(/:.*/s, ':*'));
  const nameOf = (key: string): string => key.replace(/^\w+:/, '');
  // What it stored is what the move showed, and not some log of it.
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\d]+/gu) ?? [];
  const isFelt = ({ key, value }: (typeof stores)[number]): boolean => {
    const old = notesOf(steps.slice(0, at), 'store').findLast((note) => note.key === key)?.value ?? '';
    const news = without(wordsOf(value ?? ''), wordsOf(old));
    return Boolean(kept.text ?? kept.isChoice) || wordsOf(step.texts.join(' ')).some((word) => news.includes(word));
  };

  for (const store of holders) {
    const { key, value } = store;
    for (const other of isUnread(key) ? unwrittenKeys(exploration) : []) {
      const actions = run.plan.actions.toSpliced(at + 1, 0, { kind: 'plant', key: other, value: value ?? '' });
      if ((await lab.replay({ ...run.plan, actions })).steps.slice(at + 3).some(kept.isBack))
        return { key, why: WHY.otherKey(key, other) };
    }
    if (!isFelt(store)) continue;
    if (holders.every((one) => isUnread(one.key)))
      return { key, why: WHY.unread(nameOf(key)), doubt: exploration.ranOutOf && unreached };
    const atFirst = notesOf(steps.slice(0, 1), 'store').findLast((note) => note.key === key)?.value ?? null;
    if (storesIn(visit.after.slice(0, 1)).some((note) => note.key === key && note.value === atFirst))
      return { key, why: WHY.overwritten(nameOf(key)) };
  }
  const [holder] = holders;
  if (kept.isChoice) {
    const isThere = visit.after.some(({ view }) => view.controls.some(({ key }) => key === step.control?.key));
    return holder && isThere ? { key: holder.key, why: WHY.unshown } : undefined;
  }
  if (!kept.text) return undefined;
  // An entry in a list may be shown as a picture or a count. A single saved text has no other use.
  const isListed =
    step.texts.join().includes(kept.text) || (claimIn(step) !== undefined && !holder?.value?.includes('['));
  if (holder) return { key: holder.key, why: WHY.unshown, doubt: isListed ? unreached : DOUBTS.unmeant };
  const wentElsewhere =
    step.requests.some(isData) ||
    notesOf([step], 'effect').some(({ what }) => what === 'download') ||
    notesOf(steps, 'store').some(
      ({ value }) => /[\w+/=%]{40}|…$/.test(value ?? '') || markersIn(value ?? '').includes(kept.text ?? ''),
    );
  // A page that stores nothing at all is for `false-success`.
  return wentElsewhere || notesOf([step, visit.before], 'store').length === 0
    ? undefined
    : { key: 'claim', why: WHY.unstored, doubt: unreached };
}

/** A tick that stores nothing may be meant to go. It is not, if the next save of the list takes it along. */
async function followUnstored(move: Move, keeper: Move, lab: Lab): Promise<Proof | undefined> {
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
  const save = moveAt(keeper.trail.steps, keeper.index).map((action) => withOtherWords(action, 3));
  const later = await Run.start(lab, { ...plan, actions: [...plan.actions, ...save] });
  const along = await comeBack(later, () => hasList);
  if (!along.isFound || !holds(along.after.at(-1) as Step)) return undefined;
  const symptom = { kind: 'lost', keptAt: at + 1 } as const;
  const message = lossOf(step, { isBack: holds }, WHY.late);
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

function lossOf(step: Step, { text }: Kept, why: Text): Text {
  const it = nameElement(step.element ?? { role: 'page', name: '' });
  const what = text
    ? { en: `"${text}"`, ko: `입력한 "${text}" 내용이` }
    : { en: `What ${it.en} did`, ko: `${it.ko}에서 바꾼 내용이` };
  const claim = claimIn(step);
  return {
    en: `${claim ? `The page says "${claim}". ` : ''}${what.en} is gone after a reload: ${why.en}.`,
    ko: `${claim ? `페이지에 "${claim}" 문구가 나오지만 ` : ''}새로 고침하면 ${what.ko} 사라집니다. ${why.ko}.`,
  };
}
