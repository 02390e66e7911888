// Why a control that has never had an effect could not have had one. Without such a reason it is only a suspect.
import { isEverGiven, isEverProduced, isHandled, scriptTextOf } from '../code/mentions.js';
import { readClick, type Reading } from '../code/reading.js';
import { missingRedraw, wastedWork, wordsTestedFor } from '../code/slips.js';
import { notesOf, type Exploration, type RanFunction, type Step } from '../record/trail.js';
import { BOARD, isUsable, peersOf, type Control, type View } from '../record/view.js';
import { UNDOES } from '../record/words.js';

export interface Silence {
  control: Control;
  view: View;
  /** The clicks of it whose code is known. */
  clicks: Step[];
  /** What that code did, over all of them. */
  code: Reading;
  /** The controls that had an effect. */
  working: Control[];
  exploration: Exploration;
}

type Reason = (silence: Silence) => string | false | undefined;

export function readClicks(clicks: readonly Step[], { scripts }: Exploration): Reading {
  const readings = clicks.map(({ ran = [] }) => readClick(ran, scripts));
  const ever = (what: keyof Reading): boolean => readings.some((reading) => reading[what]);
  return {
    writes: ever('writes'),
    paints: ever('paints'),
    waitsForState: ever('waitsForState'),
    picksByTarget: ever('picksByTarget'),
  };
}

const unheard: Reason = ({ control: { wiring, idleForm }, code, clicks }) => {
  if (idleForm) return wiring !== 'own' && 'nothing handles its form, so the page only reloads';
  if (wiring === 'none') return 'nothing listens to it';
  const unlocksSound = clicks.every(({ ran }) => ran?.every(({ name }) => /audio|sound/i.test(name)));
  return wiring === 'ambient' && (!code.writes || unlocksSound) && 'no listener is meant for it';
};

/** Such as data-action="nxt", where the code knows the orders that the other controls give. */
const unknownOrder: Reason = ({ control, code, working, exploration }) => {
  // Any other word may be a value that is only kept for later, like a colour.
  const isOrder = (name: string): boolean => /^data-(act(ion)?|cmd|command|do|op)$/.test(name) || !code.writes;
  const [name, word] =
    Object.entries(control.words ?? {}).find(([key, value]) => isOrder(key) && !isHandled(value, exploration)) ?? [];
  if (name === undefined || control.wiring === 'ambient') return false;
  const others = new Set(working.flatMap(({ words }) => words?.[name] ?? []));
  return [...others].some((other) => isHandled(other, exploration)) && `no code handles its "${word}"`;
};

const missingElement: Reason = ({ clicks, code, exploration }) => {
  const isUnknown = (selector: string): boolean =>
    /^[#.][a-z][\w-]*[a-z]$/i.test(selector) &&
    !/null|undefined/.test(selector) &&
    !isEverGiven(selector.slice(1), exploration);
  const missed = code.writes ? undefined : notesOf(clicks, 'lookup-missed').find(({ selector }) => isUnknown(selector));
  return missed && `its handler looks for ${missed.selector}, which does not exist`;
};

const unstyledClass: Reason = ({ clicks, code, exploration }) => {
  const isRead = (name: string): boolean =>
    scriptTextOf(exploration).includes(`.${name}'`) || scriptTextOf(exploration).includes(`.${name}"`);
  const unstyled = code.writes ? undefined : notesOf(clicks, 'unstyled-class').find(({ name }) => !isRead(name));
  return unstyled && `it sets the class "${unstyled.name}", which has no style`;
};

const staysHidden: Reason = ({ control, clicks, code }) => {
  const [edit] = code.writes || UNDOES.test(control.name) ? [] : notesOf(clicks, 'hidden-edit');
  return edit && `it only changes ${edit.element}, which stays hidden`;
};

const wasted: Reason = ({ clicks, view, code, exploration }) => {
  // Whatever else it wrote may show on the canvas.
  const work = code.writes && view.hasOpaqueParts ? undefined : wastedWork(ranIn(clicks), exploration.scripts);
  return work && `its handler throws away the result of "${work}"`;
};

const impossibleTest: Reason = ({ clicks, code, exploration }) => {
  const words = code.writes || code.paints ? [] : wordsTestedFor(ranIn(clicks), exploration.scripts);
  const word = words.find((one) => !isEverProduced(one, exploration));
  return word && `its handler waits for "${word}", which nothing ever sets`;
};

export const notRedrawn: Reason = ({ clicks, view, code, exploration }) => {
  if (view.timers || view.hasOpaqueParts || code.paints) return false;
  const missing = missingRedraw(ranIn(clicks), exploration.scripts);
  return missing && `it changes ${missing.what} but does not call ${missing.redraw}() to show it`;
};

const inert: Reason = ({ control, view, code, working, clicks }) => {
  // The listener is on a part that the click missed, or is not the page's own code.
  if (control.wiring === 'own' && ranIn(clicks).length === 0) return false;
  const wasLegal = working.some(
    ({ family, place, name }) => family === control.family && place === control.place && name !== control.name,
  );
  const mayBeIllegal = code.picksByTarget && (control.wiring === 'own' || wasLegal || isOnBoard(control, view));
  return (
    !code.writes && !code.paints && !code.waitsForState && !mayBeIllegal && 'the code that it runs changes nothing'
  );
};

/** A page that disables a button when it cannot be used promises that it can when it does not. */
const brokenPromise: Reason = ({ control, view, code, clicks }) => {
  const waitsForInput = view.controls.some(({ field, kind }) => field ?? kind === 'toggle');
  const isPlain = !waitsForInput && !view.hasOpaqueParts && !isOnBoard(control, view) && !UNDOES.test(control.name);
  return (
    control.managed &&
    isPlain &&
    clicks.length >= 3 &&
    !code.writes &&
    !code.paints &&
    'the page enables it, yet its handler always gives up'
  );
};

/** Nothing but going back can be done here, and nothing is going to happen, so nobody can read what it has set. */
const deadEnd: Reason = ({ control, view, code, exploration }) => {
  const isFirstScreen = exploration.trails.some(({ steps }) => steps[0]?.view.look === view.look);
  const others = view.controls.filter((other) => other.key !== control.key && isUsable(other));
  const isAlone =
    others.every(({ name, kind }) => kind === 'button' && UNDOES.test(name)) && !UNDOES.test(control.name);
  const isStill = view.timers === 0 && !view.listensForKeys && !view.hasOpaqueParts;
  // What may be an unknown call to a library, or a count of taps, is not a plain dead end.
  return (
    isAlone &&
    isStill &&
    !code.paints &&
    (LEADS_ON.test(control.name) || (!code.writes && !isFirstScreen)) &&
    'there is no other way on from this screen'
  );
};
const LEADS_ON = /\b(next|continue|start|begin|finish|level|stage)\b|다음|계속|시작|완료|단계/i;

/** A button that closes what lies over the page always has work to do. */
const staysOpen: Reason = ({ control, view }) =>
  /^[×✕✖]$|^(close|dismiss|닫기)$/i.test(control.name) &&
  view.controls.some(({ covered }) => covered) &&
  !/clear|search|remove|delete/i.test(control.key) &&
  'what it should close stays open';

const REASONS = [
  unheard,
  unknownOrder,
  missingElement,
  unstyledClass,
  staysHidden,
  wasted,
  impossibleTest,
  notRedrawn,
  inert,
  brokenPromise,
  staysOpen,
  deadEnd,
];

export function reasonFor(silence: Silence): string | undefined {
  for (const reason of REASONS) {
    const found = reason(silence);
    if (found) return found;
  }
  return undefined;
}

/** There, a click may be an illegal move. */
function isOnBoard(control: Control, view: View): boolean {
  return peersOf(control, view).length >= BOARD;
}

function ranIn(clicks: readonly Step[]): RanFunction[] {
  return clicks.flatMap(({ ran = [] }) => ran);
}
