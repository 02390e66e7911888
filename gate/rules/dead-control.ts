// A control is dead if the futures with it and without it never differ, in any state where it was tried.
import { capitalised } from '../../language/en/grammar.js';
import { withParticle } from '../../language/ko/grammar.js';
import { say, wordsOfRule } from '../../language/say.js';
import { literal } from '../evidence/spec-file.js';
import { formsAfterRefusal } from '../experiment/controls/after-refusal.js';
import { deadEnds } from '../experiment/controls/dead-ends.js';
import { filtersIn, tryFilter, type IdleFilter } from '../experiment/controls/filters.js';
import { frozenBoards } from '../experiment/controls/frozen-boards.js';
import { idlePauses } from '../experiment/controls/idle-pauses.js';
import { idleSearches } from '../experiment/controls/idle-search.js';
import { idleStops } from '../experiment/controls/idle-stops.js';
import { idleSwaps } from '../experiment/controls/idle-swaps.js';
import { idleUndos } from '../experiment/controls/idle-undos.js';
import { idleInverses } from '../experiment/controls/inverses.js';
import { lockedUndo } from '../experiment/controls/locked-undo.js';
import type { ControlExperiment, Outcome } from '../experiment/controls/outcome.js';
import { quietControls } from '../experiment/controls/quiet-controls.js';
import { stuckReadoutAt } from '../experiment/controls/readouts.js';
import { stuckSliders } from '../experiment/controls/sliders.js';
import { busyButtons } from '../experiment/controls/stays-busy.js';
import { disabledButtons } from '../experiment/controls/stays-disabled.js';
import { idleClosers } from '../experiment/controls/stays-open.js';
import { deadSteppers } from '../experiment/controls/steppers.js';
import { isStuckSwitch, oneWaySwitches } from '../experiment/controls/stuck-switch.js';
import { unreadChoices } from '../experiment/controls/unread-choices.js';
import { nameElement } from '../record/describe.js';
import { maskNumbers } from '../record/text.js';
import type { Exploration, Trail } from '../record/trail.js';
import type { Control } from '../record/view.js';
import { SAME_TEXT, symptomOf } from './shared/control-symptoms.js';
import { doubtAbout } from './shared/doubts.js';
import { eachStep, type Proof, type Rule, type Suspicion } from './shared/rule.js';

const words = wordsOfRule('dead-control', {
  en: {
    faults: {
      unheard: 'does nothing: nothing listens to it',
      idle: 'does nothing: the page goes on the same with it and without it',
      onlyWay: 'does nothing, and there is no other way on from this screen',
      reloads: 'does nothing: nothing handles its form, so the page only reloads',
      quiet: 'did nothing',
      stuck: 'cannot be changed: it stays as it was',
      unticked: 'cannot be ticked: it stays empty',
      unpressed: 'cannot be switched on: it stays as it was',
      dismisses: 'does nothing: it only closes its popup, just as Escape does',
      frozen: 'stops working for good, although the page looks just as it did when it worked',
      deadEnd: 'does nothing, nor does any other square: the board stops after its first moves, with no word of why',
      busy: 'stays busy for good once it is used',
      open: 'closes nothing: what it came up with stays open',
      here: 'does nothing on this step, although the page offers it here',
      unread: 'does nothing: the page stays the same whatever is searched for',
      unheeded: 'changes nothing but itself: the page goes on the same whatever is chosen',
      disabled: 'stays disabled once it is used, even after starting over',
      refused: 'does nothing once it has turned an entry down',
      spent: 'stays disabled for good once it is used',
      once: 'works once, and does nothing after that',
      oneWay: 'does not take back what the button beside it has just done',
      unreverted: 'takes nothing back: the change before it stays',
      unswapped: 'swaps nothing: a second press leaves the page as the first did',
      unhalted: 'halts nothing: the page goes on changing',
      unpaused: 'halts nothing: the page moves just as it does without it',
      side: 'does not switch back: it keeps this name for good',
    },
    doubts: {
      state: 'it may wait for a state that was not reached',
      again: 'it may only give the same result again',
      drawn: 'it may be meant to keep its first outcome',
      exhibit: 'it may be there only to be looked at',
      link: 'it may be a placeholder link',
      box: 'it may only look clickable',
      answered: 'it may be an option that is already answered',
      open: 'it may name what is open already',
      data: 'what it works on may not have loaded',
      lost: 'it was not reached again on a fresh page',
      blurred: 'what the page draws differs on every visit',
    },
    stuckReadout: (it: string, readout: string) =>
      `${capitalised(it)} moves, but the number beside it stays at ${readout}.`,
    neverEnabled: (name: string, it: string) =>
      `The button "${name}" is never enabled, not even once ${it} has changed the page.`,
    deadFilter: (option: string, label: string) =>
      `The filter "${option}" does nothing: the list stays the same with every option, and still shows "${label}".`,
    dead: (it: string, fault: string, missed: string | undefined) =>
      `${capitalised(it)} ${fault}.${missed ? ` It looks for ${missed}, which is not there.` : ''}`,
  },
  ko: {
    faults: {
      unheard: '아무 동작도 하지 않습니다. 이벤트를 받는 코드가 없습니다',
      idle: '아무 동작도 하지 않습니다. 누르든 누르지 않든 이후 화면이 같습니다',
      onlyWay: '아무 동작도 하지 않는데, 이 화면에서 넘어갈 다른 방법이 없습니다',
      reloads: '아무 동작도 하지 않습니다. 폼을 처리하는 코드가 없어 페이지만 새로 고쳐집니다',
      quiet: '아무 동작도 하지 않았습니다',
      stuck: '조작해도 값이 바뀌지 않습니다',
      unticked: '눌러도 체크되지 않습니다',
      unpressed: '눌러도 켜지지 않습니다',
      dismisses: '아무 동작도 하지 않습니다. Escape 키처럼 팝업을 닫기만 합니다',
      frozen: '화면은 동작하던 때와 같은데 더 이상 반응하지 않습니다',
      deadEnd: '반응하지 않습니다. 처음 한두 수 뒤로 판의 모든 칸이 아무 안내 없이 멈춥니다',
      busy: '한 번 누르면 처리 중인 상태에서 돌아오지 않습니다',
      open: '아무것도 닫지 않습니다. 함께 나타난 것이 그대로 열려 있습니다',
      here: '이 단계에서 쓸 수 있게 되어 있지만 아무 동작도 하지 않습니다',
      unread: '무엇을 검색해도 화면이 그대로입니다',
      unheeded: '선택 표시만 바뀝니다. 무엇을 골라도 이후 화면이 같습니다',
      disabled: '한 번 누르면 처음부터 다시 시작해도 비활성 상태로 남습니다',
      refused: '입력을 한 번 거절한 뒤로는 아무 동작도 하지 않습니다',
      spent: '한 번 누르면 계속 비활성 상태로 남습니다',
      once: '한 번만 동작하고 그 뒤로는 아무 동작도 하지 않습니다',
      oneWay: '옆 버튼이 방금 바꾼 것을 되돌리지 않습니다',
      unreverted: '아무것도 되돌리지 않습니다. 직전의 변경이 그대로 남습니다',
      unswapped: '아무것도 맞바꾸지 않습니다. 한 번 더 눌러도 화면이 그대로입니다',
      unhalted: '눌러도 멈추지 않고 화면이 계속 바뀝니다',
      unpaused: '눌러도 멈추지 않습니다. 누르지 않았을 때와 똑같이 움직입니다',
      side: '다시 눌러도 원래대로 돌아가지 않고 이름이 그대로입니다',
    },
    doubts: {
      state: '도달하지 못한 상태를 기다리는 것일 수 있습니다',
      again: '같은 결과를 다시 낼 뿐일 수 있습니다',
      drawn: '처음 나온 결과를 그대로 두려는 것일 수 있습니다',
      exhibit: '보여 주기만 하는 요소일 수 있습니다',
      link: '자리만 채운 링크일 수 있습니다',
      box: '누를 수 있어 보이기만 하는 것일 수 있습니다',
      answered: '이미 답한 선택지일 수 있습니다',
      open: '이미 열려 있는 항목일 수 있습니다',
      data: '다룰 데이터를 불러오지 못한 것일 수 있습니다',
      lost: '새 페이지에서는 다시 도달하지 못했습니다',
      blurred: '페이지가 그리는 내용이 방문할 때마다 다릅니다',
    },
    stuckReadout: (it, readout) =>
      `${withParticle(it, 'topic')} 움직이지만 옆의 숫자는 ${readout}에서 바뀌지 않습니다.`,
    neverEnabled: (name, it) =>
      `${withParticle(it, 'subject')} 화면을 바꾼 뒤에도 "${name}" 버튼은 한 번도 활성화되지 않습니다.`,
    deadFilter: (option, label) =>
      `"${option}" 필터는 아무 동작도 하지 않습니다. 어느 항목을 골라도 목록이 같고 "${label}" 항목도 그대로 보입니다.`,
    dead: (it, fault, missed) =>
      `${withParticle(it, 'topic')} ${fault}.${missed ? ` ${missed} 요소를 찾지만 그런 요소가 없습니다.` : ''}`,
  },
});

/** The quick ones come first, in case the time runs out. */
const EXPERIMENTS: ControlExperiment[] = [
  busyButtons,
  oneWaySwitches,
  idleSearches,
  disabledButtons,
  quietControls,
  formsAfterRefusal,
  idleClosers,
  stuckSliders,
  deadSteppers,
  idleInverses,
  lockedUndo,
  idleUndos,
  idleSwaps,
  idleStops,
  idlePauses,
  frozenBoards,
  deadEnds,
  unreadChoices,
];

export default {
  name: 'dead-control',
  level: 'error',
  rank: 60,
  docs: {
    when: 'an enabled control [makes no difference](experiments.md#is-a-control-dead), works once and never again, or is a Close that closes nothing',
    example:
      '`button.onClick = …`; a busy flag that is never cleared; a checkbox that cannot be ticked; a menu item that only closes its menu',
    spares:
      'the open tab, reset at zero, an unfilled form, an illegal move, the same result again, copy, sound, download, print, an outside link, a mode that is read later',
  },
  inspect: (trail, exploration) => [...stuckReadouts(trail, exploration), ...stuckSwitches(trail, exploration)],
  async *investigate(exploration, lab) {
    for (const filter of filtersIn(exploration)) {
      const idle = await tryFilter(filter, lab);
      if (idle) yield filterProof(filter.control, idle);
    }
    for (const experiment of EXPERIMENTS) {
      for await (const failure of experiment(exploration, lab)) yield* proofOf(...failure);
    }
  },
} satisfies Rule;

function stuckReadouts(trail: Trail, exploration: Exploration): Suspicion[] {
  return eachStep(trail, (step, soFar) => {
    const { control, element } = step;
    const readout = stuckReadoutAt(step, exploration);
    if (readout === undefined || !control || !element) return [];
    const message = words.stuckReadout(nameElement(element), readout);
    return [{ id: control.key, message, doubt: doubtAbout(soFar), element, symptom: SAME_TEXT }];
  });
}

function stuckSwitches(trail: Trail, exploration: Exploration): Suspicion[] {
  return eachStep(trail, (step, soFar) =>
    isStuckSwitch(soFar, exploration)
      ? proofOf({ trail }, { fault: 'once', step }).map(({ suspicion }) => suspicion)
      : [],
  );
}

function filterProof({ key }: Control, { run: { trail }, step, option, label, count }: IdleFilter): Proof {
  const message = words.deadFilter(option, label);
  const rows = `page.getByText(${literal(label)}, { exact: true }).filter({ visible: true })`;
  const after = [`await expect.poll(() => ${rows}.count(), 'The filter should hide rows').toBeLessThan(${count});`];
  const [doubt, symptom] = [doubtAbout(trail.steps), { kind: 'custom', after } as const];
  return {
    trail,
    suspicion: { id: key, step: trail.steps.indexOf(step), message, doubt, element: step.element, symptom },
  };
}

function proofOf({ trail }: { trail: Trail }, outcome: Outcome): Proof[] {
  const { fault, step, shown, doubt, missed, inverse = '' } = outcome;
  const { element, control } = step ?? {};
  if (!step || !element || !control) return [];
  const it = nameElement(element);
  const message = fault === 'locked' ? words.neverEnabled(inverse, it) : words.dead(it, words.faults[fault], missed);
  const suspicion = {
    id: inverse || idOf(control),
    step: trail.steps.indexOf(shown ?? step),
    message,
    doubt: doubtAbout(trail.steps) ?? (doubt === 'device' ? say.findings.lacksDevice : doubt && words.doubts[doubt]),
    element,
    symptom: symptomOf(outcome, step, trail),
  };
  return [{ trail, suspicion }];
}

/** The ticks of a list have one cause. */
function idOf({ kind, family, name, sort }: Control): string {
  return kind === 'toggle' ? family : `${family} ${maskNumbers(name) || sort}`;
}
