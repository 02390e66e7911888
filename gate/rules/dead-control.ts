// A control is dead if the futures with it and without it never differ, in any state where it was tried.
import { capitalised, withParticle, type Text } from '../../language/text.js';
import { BEGINS, REFRESHES, REPORTS, UNDOES } from '../../language/words.js';
import { untakenBranches } from '../experiment/branches.js';
import { contentOf, screenOf, without } from '../experiment/compare.js';
import { compareWithout, lookForEffect } from '../experiment/futures.js';
import { repeatMove, type Lab, type Run } from '../experiment/lab.js';
import { mattersWithStorage, readsFields } from '../experiment/other-states.js';
import { hadEffect } from '../experiment/repertoire.js';
import { suspectsIn, useAgain, type Use } from '../experiment/suspects.js';
import { nameElement } from '../record/describe.js';
import { allSteps, notesOf, type Exploration, type Step } from '../record/trail.js';
import { isUsable, peersOf, type Control } from '../record/view.js';
import { doubtAbout, LACKS_DEVICE } from './shared/doubts.js';
import type { Proof, Rule } from './shared/rule.js';

/** How far it is looked for a state in which a control matters. One that nothing hears needs less. */
const REACH = { heard: { moves: 10, trips: 3 }, unheard: { moves: 2, trips: 0 } };
/** Reset has work to do only after a few other moves, so its steps show those. */
const MOVES_BEFORE_AN_UNDO = 3;

const FAULTS = {
  unheard: {
    en: 'does nothing: nothing listens to it',
    ko: '아무 동작도 하지 않습니다. 이벤트를 받는 코드가 없습니다',
  },
  idle: {
    en: 'does nothing: the page goes on the same with it and without it',
    ko: '아무 동작도 하지 않습니다. 누르든 누르지 않든 이후 화면이 같습니다',
  },
  onlyWay: {
    en: 'does nothing, and there is no other way on from this screen',
    ko: '아무 동작도 하지 않는데, 이 화면에서 넘어갈 다른 방법이 없습니다',
  },
  reloads: {
    en: 'does nothing: nothing handles its form, so the page only reloads',
    ko: '아무 동작도 하지 않습니다. 폼을 처리하는 코드가 없어 페이지만 새로 고쳐집니다',
  },
  stuck: { en: 'cannot be changed: it stays as it was', ko: '조작해도 값이 바뀌지 않습니다' },
  once: { en: 'works once, and does nothing after that', ko: '한 번만 동작하고 그 뒤로는 아무 동작도 하지 않습니다' },
};

const DOUBTS = {
  state: { en: 'it may wait for a state that was not reached', ko: '도달하지 못한 상태를 기다리는 것일 수 있습니다' },
  again: { en: 'it may only give the same result again', ko: '같은 결과를 다시 낼 뿐일 수 있습니다' },
  exhibit: { en: 'it may be there only to be looked at', ko: '보여 주기만 하는 요소일 수 있습니다' },
  link: { en: 'it may be a placeholder link', ko: '자리만 채운 링크일 수 있습니다' },
  box: { en: 'it may only look clickable', ko: '누를 수 있어 보이기만 하는 것일 수 있습니다' },
  answered: { en: 'it may be an option that is already answered', ko: '이미 답한 선택지일 수 있습니다' },
  blurred: { en: 'the page looks different on every visit', ko: '페이지의 모습이 방문할 때마다 다릅니다' },
};

export default {
  name: 'dead-control',
  level: 'error',
  rank: 60,
  docs: {
    when: 'an enabled control [makes no difference](gate.md#is-a-control-dead), or works once and never again',
    example: '`button.onClick = …`; a busy flag that is never cleared; a checkbox that cannot be ticked',
    spares:
      'the open tab, reset at zero, an unfilled form, an illegal move, the same result again, copy, sound, download, print, an outside link, a mode that is read later',
  },
  async *investigate(exploration, lab) {
    for (const use of suspectsIn(exploration)) {
      const run = await repeatMove(lab, use.trail, use.index, (step) => hadEffect(step) || !use.worked);
      // A closer look may show an effect that the search did not see.
      const proof =
        run && hadEffect(run.last) === use.worked
          ? await (use.worked ? worksOnce : neverWorks)(use, run, lab, exploration)
          : undefined;
      if (proof) yield proof;
    }
  },
} satisfies Rule;

async function neverWorks(use: Use, run: Run, lab: Lab, exploration: Exploration): Promise<Proof | undefined> {
  const { control } = use;
  const [{ plan }, first, { view }] = [run, run.trail.steps.length - 1, run.last];
  const isHeard = control.wiring !== 'none' || control.native === true || control.field !== undefined;
  if (await lookForEffect(run, { control, use: useAgain(use), ...REACH[isHeard ? 'heard' : 'unheard'] }, exploration))
    return;
  const { steps } = run.trail;
  const uses = usesOf(control, steps, first);
  // The open tab, where no other could be opened.
  if (uses.every((step) => step.control?.chosen) && !isTicked(control)) return;
  const { differs, isBlurred } = await compareWithout(run, control, first, lab);
  if (differs) return;

  const isOnlyWay =
    view.controls.filter(isUsable).every(({ key, role }) => key === control.key || role === 'page') &&
    !view.listensForKeys &&
    !view.hasOpaqueParts &&
    !view.takesFiles &&
    !run.last.view.timers;
  const missed = notesOf(uses, 'lookup-missed').find(({ selector }) =>
    uses.every((step) => notesOf([step], 'lookup-missed').some((note) => note.selector === selector)),
  );
  // The page has said that it can be used now, or it is of a kind that always can.
  const isDue =
    isOnlyWay ||
    missed !== undefined ||
    isTicked(control) ||
    (wasDisabled(control, steps) && !UNDOES.test(control.name));
  let doubt = doubtAbout(steps) ?? doubtByLooks(use, exploration) ?? (isBlurred ? DOUBTS.blurred : undefined);
  if (isHeard && !control.idleForm)
    doubt ??= doubtByCode(control, (await lab.replay({ ...run.plan, traced: true })).steps, first, isDue, exploration);
  if (!doubt && isHeard && !control.field) {
    if (await readsFields(plan, view.controls, lab, exploration)) return;
    if (await mattersWithStorage(plan, lab, exploration)) return;
  }
  const fault =
    control.field || isTicked(control)
      ? 'stuck'
      : control.idleForm
        ? 'reloads'
        : !isHeard
          ? 'unheard'
          : isOnlyWay
            ? 'onlyWay'
            : 'idle';
  const shown = UNDOES.test(control.name) || control.chosen ? (uses[MOVES_BEFORE_AN_UNDO] ?? uses.at(-1)) : uses[0];
  const why = missed && {
    en: ` It looks for ${missed.selector}, which is not there.`,
    ko: ` ${missed.selector} 요소를 찾지만 그런 요소가 없습니다.`,
  };
  return proofOf(run, shown, FAULTS[fault], doubt, why);
}

/** That a later use does nothing is a fault only where a first use, made then, would have changed something. */
async function worksOnce(use: Use, run: Run, lab: Lab, exploration: Exploration): Promise<Proof | undefined> {
  const { control } = use;
  const first = run.trail.steps.length - 1;
  if (await lookForEffect(run, { control, use: useAgain(use), ...REACH.heard }, exploration)) return;
  const { steps } = run.trail;
  const later = usesOf(control, steps, first + 1).filter((step) => !step.control?.chosen);
  const last = later.at(-1);
  if (!last) return;

  const screenBefore = (step: Step | undefined): string =>
    screenOf((steps[steps.indexOf(step as Step) - 1] as Step).view).join();
  let shown = later.find((step) => screenBefore(step) === screenBefore(steps[first]));
  let doubt = doubtAbout(steps);
  if (!shown) {
    const end = steps.indexOf(last);
    const actions = steps
      .slice(1, end + 1)
      .map(({ action, control: used, stretches }, index) =>
        used?.key === control.key && index + 1 >= first && index + 1 < end
          ? { ...action, dry: true as const, stretches }
          : action,
      );
    const [before, fresh] = (
      await lab.replay({ ...run.plan, actions, traced: false, compareFrom: end - 1 })
    ).steps.slice(end - 1);
    if (!before || !fresh?.done || fresh.response !== 'shown') return;
    if (without(without(contentOf(fresh.view), contentOf(before.view)), contentOf(last.view)).length === 0) return;
    shown = last;
    // A round that is under way, or a result that is drawn by lot, differs from a new one and is right.
    if (
      BEGINS.test(control.name) ||
      untakenBranches((await lab.replay({ ...run.plan, traced: true })).steps, control, first + 1).flat().length ===
        0 ||
      peersOf(control, last.view).length > 2
    )
      return;
    if (last.view.timers && steps[first]?.stretches === 1) doubt ??= DOUBTS.state;
  }
  if ((await compareWithout(run, control, first + 1, lab)).differs) return;
  return proofOf(run, shown, FAULTS.once, doubt);
}

function proofOf({ trail }: Run, step: Step | undefined, fault: Text, doubt?: Text, more?: Text): Proof | undefined {
  const { element, control } = step ?? {};
  if (!step || !element || !control) return undefined;
  const it = nameElement(element);
  const message = {
    en: `${capitalised(it.en)} ${fault.en}.${more?.en ?? ''}`,
    ko: `${withParticle(it.ko, 'topic')} ${fault.ko}.${more?.ko ?? ''}`,
  };
  const symptom = { kind: 'no-change' } as const;
  return { trail, suspicion: { id: control.sort, step: trail.steps.indexOf(step), message, doubt, element, symptom } };
}

function usesOf({ key }: Control, steps: readonly Step[], from: number): Step[] {
  return steps.slice(from).filter(({ control, done, veil }) => done && !veil && control?.key === key);
}

function isTicked({ kind, role }: Control): boolean {
  return kind === 'toggle' && role !== 'radio';
}

function wasDisabled({ key }: Control, steps: readonly Step[]): boolean {
  return steps.some(({ view }) => view.controls.some((other) => other.key === key && other.disabled));
}

/** Why something that runs code, and shows nothing, may be right to. */
function doubtByCode(
  control: Control,
  steps: readonly Step[],
  first: number,
  isDue: boolean,
  exploration: Exploration,
): Text | undefined {
  const uses = usesOf(control, steps, first);
  const { view } = steps[first] as Step;
  if (uses.some(({ response }) => response === 'flash')) return DOUBTS.exhibit;
  if (isDue) return undefined;
  const own = untakenBranches(steps, control, first);
  if (own.flat().length > 0) return DOUBTS.state;
  if (control.wiring === 'ambient') return view.hasOpaqueParts ? DOUBTS.state : undefined;
  if (view.takesFiles) return DOUBTS.state;
  // It clears something that the page keeps, and that nothing had filled.
  const read = new Set(notesOf(allSteps(exploration), 'read').map(({ key }) => key));
  if (notesOf(uses, 'store').some(({ key, value }) => value === null && read.has(key))) return DOUBTS.state;
  const isLive = (step: Step): boolean =>
    step.action.kind === 'fill' &&
    step.control?.form === control.form &&
    Math.abs(step.view.texts.length - view.texts.length) > 1;
  const repeats = REFRESHES.test(control.name) || (control.form !== undefined && steps.some(isLive));
  return repeats ? DOUBTS.again : undefined;
}

function doubtByLooks({ control, step, isLater }: Use, exploration: Exploration): Text | undefined {
  const { kind, name, key, wiring, role, exhibit, pointer } = control;
  const steps = allSteps(exploration);
  const hasTooltip = steps.some(
    (one) => one.control?.key === key && one.action.kind === 'hover' && one.texts.length > 0,
  );
  if (exhibit || hasTooltip) return DOUBTS.exhibit;
  if (kind === 'link' && wiring !== 'own') return DOUBTS.link;
  const isCalledButton = /btn|button/i.test(control.family.replace(/.*>/, ''));
  if (kind === 'box' && !isCalledButton && !(role === 'element' && wiring === 'own' && pointer)) return DOUBTS.box;
  // A page may wire its buttons only once it has its camera.
  if (
    wiring !== 'own' &&
    notesOf(steps, 'missing-device').some(({ api }) => /Media|Device|Port|MIDI|Session|WebGPU/.test(api))
  )
    return LACKS_DEVICE;
  // A question that is drawn again with its answer marked keeps its options, but not their listeners.
  const peers = peersOf(control, step.view);
  const worked = steps.filter(hadEffect);
  const wereWorking = worked.some(
    (one) => one.control?.family !== control.family && peers.some((peer) => peer.name === one.control?.name),
  );
  if (peers.length > 1 && (wereWorking || isLater)) return DOUBTS.answered;
  const isRenamed = worked.some(
    ({ element }) => element?.path.join() === step.element?.path.join() && element?.name !== name,
  );
  return isRenamed && REPORTS.test(name) ? DOUBTS.again : undefined;
}
