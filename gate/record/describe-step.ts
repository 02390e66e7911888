// A step as a person would follow it. The Korean names the act with a noun, as lists of steps do.
import { eachLanguage, type Text } from '../../language/text.js';
import type { Action, StrokeManner } from './action.js';
import { displayText, nameElement, screenText } from './describe.js';
import { excerpt } from './text.js';
import type { Screen, Step } from './trail.js';
import type { Spot } from './view.js';
import { ZONES } from './zones.js';

const NOTHING: Text = { en: '', ko: '' };

const SABOTAGES = {
  'request-fails': { en: 'the server answers 500', ko: '서버가 500으로 응답' },
  'request-works': { en: 'the server answers 200', ko: '서버가 200으로 응답' },
  'request-lags': { en: 'the server is slow to answer', ko: '서버의 응답이 느림' },
  'store-fails': { en: "the browser's storage is full", ko: '브라우저 저장소가 가득 참' },
  'copy-fails': { en: 'the browser refuses to copy', ko: '브라우저가 복사를 거부' },
};

const STROKES: Record<StrokeManner, Text> = {
  mouse: { en: 'Drag the mouse', ko: '마우스로 드래그' },
  'click-first': { en: 'Click, then move the mouse', ko: '클릭한 뒤 마우스 이동' },
  'click-last': { en: 'Move the mouse, then click,', ko: '마우스를 옮긴 뒤 클릭' },
  finger: { en: 'Drag a finger', ko: '손가락으로 드래그' },
  'long-press': { en: 'Rest a finger, then drag it', ko: '길게 누른 뒤 드래그' },
  taps: { en: 'Tap, then tap further', ko: '차례로 탭' },
  nothing: { en: 'Look', ko: '살펴보기' },
};

export function describeStep(screen: Screen, step: Step): string {
  return stepText(screen, step).en;
}

/** With repeats counted. */
export function stepTexts(screen: Screen, steps: readonly Step[]): Text[] {
  const runs: { text: Text; times: number }[] = [];
  for (const step of steps.filter(({ done }) => done)) {
    const text = stepText(screen, step);
    const last = runs.at(-1);
    if (last?.text.en === text.en) last.times++;
    else runs.push({ text, times: 1 });
  }
  return runs.map(({ text, times }) =>
    times > 1 ? { en: `${text.en} ${times} times`, ko: `${text.ko} (${times}회)` } : text,
  );
}

export function stepText(screen: Screen, step: Step): Text {
  const [input, trouble] = [inputOf(screen, step), troubleOf(step.action)];
  const files = step.files?.map(({ name }) => `"${name}"`).join(', ');
  const parts = [
    input,
    files === undefined ? NOTHING : { en: ` and choose ${files}`, ko: ` 후 ${files} 파일 선택` },
    trouble ? { en: `, while ${trouble.en}`, ko: ` (조건: ${trouble.ko})` } : NOTHING,
  ];
  return eachLanguage((language) => parts.map((part) => part[language]).join(''));
}

function troubleOf({ sabotage, drops, emptied }: Action): Text | undefined {
  if (!emptied) return drops ? { en: 'the connection drops', ko: '연결이 끊김' } : sabotage && SABOTAGES[sabotage];
  const answer = excerpt(emptied.json, 80);
  return { en: `GET ${emptied.call} answers ${answer}`, ko: `GET ${emptied.call} 요청의 응답이 ${answer}` };
}

function inputOf(screen: Screen, step: Step): Text {
  const { action } = step;
  const { en: thing, ko: noun } = step.element ? nameElement(step.element) : { en: 'the page', ko: '페이지' };
  const onThing = (en: string, ko: string): Text => ({ en: `${en} ${thing}`, ko: `${noun}${ko}` });
  switch (action.kind) {
    case 'open': {
      const where = action.display ? displayText(action.display) : screenText(screen);
      const zone = action.zone
        ? { en: ` in ${ZONES[action.zone].en}`, ko: `${ZONES[action.zone].ko} 시간대의 ` }
        : NOTHING;
      return { en: `Open the page on ${where.en}${zone.en}`, ko: `${zone.ko}${where.ko}에서 페이지 열기` };
    }
    case 'reload':
      return { en: 'Reload the page', ko: '페이지 새로 고침' };
    case 'back':
      return { en: "Press the browser's Back button", ko: '브라우저의 뒤로 가기 누르기' };
    case 'plant': {
      const value = excerpt(action.value, 50);
      return { en: `Set ${action.key} to "${value}"`, ko: `${action.key}에 "${value}" 저장` };
    }
    case 'click': {
      const [spot, answer] = [spotOf(action.at), answerOf(action, step)];
      return { en: `Click ${thing}${spot.en}${answer.en}`, ko: `${noun}${spot.ko} 클릭${answer.ko}` };
    }
    case 'double-click':
      return onThing('Double-click', ' 더블 클릭');
    case 'right-click':
      return onThing('Right-click', ' 오른쪽 클릭');
    case 'hover':
      return onThing('Point at', '에 마우스 올리기');
    case 'hold':
      return onThing('Press and hold', ' 길게 누르기');
    case 'wheel':
      return onThing('Turn the wheel over', ' 위에서 휠 돌리기');
    case 'drag': {
      const way = directionOf(action.to[0] - action.from[0], action.to[1] - action.from[1]);
      return onThing(`Drag ${way.en} on`, `에서 ${way.ko} 드래그`);
    }
    case 'stroke': {
      const [manner, way] = [STROKES[action.by], directionOf(...action.offset)];
      return onThing(`${manner.en} ${way.en} on`, `에서 ${way.ko} ${manner.ko}`);
    }
    case 'point':
      return action.by === 'mouse' ? onThing('Point at', '에 마우스 올리기') : onThing('Tap', ' 탭');
    case 'compose':
      return {
        en: `Type "${action.text}" in ${thing}, and press Enter ${action.committed ? 'once the last syllable is complete' : 'while the last syllable is being composed'}`,
        ko: `${noun}에 "${action.text}" 입력, 마지막 글자의 조합${action.committed ? '이 끝난 뒤' : ' 중에'} Enter 키 누르기`,
      };
    case 'carry': {
      const goal = nameElement(step.destination ?? action.onto);
      return { en: `Drag ${thing} onto ${goal.en}`, ko: `${noun}에서 ${goal.ko}까지 끌어다 놓기` };
    }
    case 'fill': {
      if (!action.value) return onThing('Empty', ' 비우기');
      const value = excerpt(action.value, 100);
      return onThing(`${action.slowly ? 'Type' : 'Enter'} "${value}" in`, `에 "${value}" 입력`);
    }
    case 'choose':
      return onThing(`Choose "${action.option}" in`, `에서 "${action.option}" 선택`);
    case 'press': {
      const time = action.held && durationOf(action.held.ms);
      const key = time
        ? { en: `Hold ${action.key} for ${time.en}`, ko: `${action.key} 키를 ${time.ko} 동안 누르기` }
        : { en: `Press ${action.key}`, ko: `${action.key} 키 누르기` };
      return step.element ? onThing(`${key.en} in`, `에서 ${key.ko}`) : key;
    }
    case 'type':
      return { en: `Type "${action.text}"`, ko: `"${action.text}" 입력` };
    case 'scroll':
      return { en: 'Scroll down', ko: '아래로 스크롤' };
    case 'resize':
      return { en: 'Resize the window', ko: '창 크기 바꾸기' };
    case 'wait': {
      const time = durationOf(step.elapsedMs || action.ms);
      return { en: `Wait ${time.en}`, ko: `${time.ko} 기다리기` };
    }
  }
}

function spotOf(spot: Spot | undefined): Text {
  if (!spot) return NOTHING;
  const [across, down] = spot.map((share) => Math.round(share * 100));
  return { en: ` at ${across}% across and ${down}% down`, ko: `의 가로 ${across}%, 세로 ${down}% 지점` };
}

function answerOf({ answer }: Action & { kind: 'click' }, step: Step): Text {
  const dialog = step.notes.find((note) => note.kind === 'dialog' && note.type !== 'alert');
  if (dialog?.kind !== 'dialog') return NOTHING;
  if (answer === false) return { en: ' and cancel the dialog', ko: ' 후 대화 상자에서 취소' };
  return dialog.type === 'prompt' && answer
    ? { en: ` and answer "${answer}"`, ko: ` 후 대화 상자에 "${answer}" 입력` }
    : { en: ' and accept the dialog', ko: ' 후 대화 상자에서 확인' };
}

function directionOf(across: number, down: number): Text {
  if (Math.abs(across) >= Math.abs(down))
    return across > 0 ? { en: 'right', ko: '오른쪽으로' } : { en: 'left', ko: '왼쪽으로' };
  return down > 0 ? { en: 'down', ko: '아래로' } : { en: 'up', ko: '위로' };
}

function durationOf(ms: number): Text {
  const [minutes, seconds] = [Math.ceil(ms / 60_000), Math.ceil(ms / 1000)];
  return ms >= 120_000 ? { en: `${minutes} min`, ko: `${minutes}분` } : { en: `${seconds} s`, ko: `${seconds}초` };
}
