// Slips in the wiring, or in the code that a click ran.
import { isEverGiven, isEverProduced, isHandled, sourceTextOf } from '../../code/mentions.js';
import { missingRedraw, shadowedCall, uncalledName, wastedWork, wordsTestedFor } from '../../code/slips.js';
import { escapeRegExp } from '../../record/text.js';
import { notesOf } from '../../record/trail.js';
import { UNDOES } from '../../record/words.js';
import { allSteps } from '../check.js';
import { isOnBoard, ranIn, type Reason } from './silence.js';

export const unheard: Reason = ({ control: { wiring, idleForm }, code, clicks }) => {
  if (idleForm) return wiring !== 'own' && 'nothing handles its form, so the page only reloads';
  if (wiring === 'none') return 'nothing listens to it';
  const unlocksSound = clicks.every(({ ran }) => ran?.every(({ name }) => /audio|sound/i.test(name)));
  return wiring === 'ambient' && (!code.writes || unlocksSound) && 'no listener is meant for it';
};

/** Such as data-action="nxt", where the code knows the orders that the other controls give. */
export const unknownOrder: Reason = ({ control, code, working, exploration }) => {
  // Any other word may be a value that is only kept for later, like a colour.
  const isOrder = (name: string): boolean => /^data-(act(ion)?|cmd|command|do|op)$/.test(name) || !code.writes;
  const [name, word] =
    Object.entries(control.words ?? {}).find(([key, value]) => isOrder(key) && !isHandled(value, exploration)) ?? [];
  if (name === undefined || control.wiring === 'ambient') return false;
  const others = new Set(working.flatMap(({ words }) => words?.[name] ?? []));
  return [...others].some((other) => isHandled(other, exploration)) && `no code handles its "${word}"`;
};

export const shadowed: Reason = ({ clicks, exploration }) => {
  const name = shadowedCall(ranIn(clicks), exploration.scripts);
  return name && `in an attribute, ${name}() means the browser's own function and not the page's`;
};

export const uncalled: Reason = ({ clicks, exploration }) => {
  const name = uncalledName(ranIn(clicks), exploration.scripts);
  return name && `its attribute names ${name} but does not call it`;
};

export const missingElement: Reason = ({ clicks, code, exploration }) => {
  const isUnknown = (selector: string): boolean => {
    const name = /^[#.]([a-z][\w-]*[a-z])$|^\w*\[name=['"]?([a-z_-]+)['"]?\](?::checked)?$/i
      .exec(selector)
      ?.slice(1)
      .find(Boolean);
    return name !== undefined && !/null|undefined/.test(name) && !isEverGiven(name, exploration);
  };
  const missed = code.writes ? undefined : notesOf(clicks, 'lookup-missed').find(({ selector }) => isUnknown(selector));
  return missed && `its handler looks for ${missed.selector}, which does not exist`;
};

/** It was tried while something else was stored, and its key stands nowhere else in the page. */
export const missingKey: Reason = ({ clicks, exploration }) => {
  const stores = notesOf(clicks, 'store');
  const name = stores.length > 0 && stores.every(({ value }) => value === null) && stores[0]?.key.replace(/^\w+:/, '');
  const isUnknown = name && sourceTextOf(exploration).split(name).length === 2;
  const keepsOthers = notesOf(allSteps(exploration), 'store').some(({ value }) => value !== null);
  return (
    isUnknown &&
    new Set(stores.map(({ key }) => key)).size === 1 &&
    keepsOthers &&
    `it removes the key "${name}", which nothing stores`
  );
};

export const unstyledClass: Reason = ({ clicks, code, exploration }) => {
  const isRead = (name: string): boolean =>
    new RegExp(
      `\\.${escapeRegExp(name)}\\b[^'"\`\\s;]*['"\`]|(contains|ByClassName|includes)\\(\\s*['"\`]${escapeRegExp(name)}\\b`,
    ).test(sourceTextOf(exploration));
  const unstyled = code.writes ? undefined : notesOf(clicks, 'unstyled-class').find(({ name }) => !isRead(name));
  return unstyled && `it sets the class "${unstyled.name}", which has no style`;
};

export const staysHidden: Reason = ({ control, clicks, code }) => {
  const [edit] = code.writes || UNDOES.test(control.name) ? [] : notesOf(clicks, 'hidden-edit');
  return edit && `it only changes ${edit.element}, which stays hidden`;
};

export const wasted: Reason = ({ clicks, view, code, exploration }) => {
  // Whatever else it wrote may show on the canvas.
  const work = code.writes && view.hasOpaqueParts ? undefined : wastedWork(ranIn(clicks), exploration.scripts);
  return work && `its handler throws away the result of "${work}"`;
};

export const impossibleTest: Reason = ({ clicks, code, exploration }) => {
  const words = code.writes || code.paints ? [] : wordsTestedFor(ranIn(clicks), exploration.scripts);
  const word = words.find((one) => !isEverProduced(one, exploration));
  return word && `its handler waits for "${word}", which nothing ever sets`;
};

export const notRedrawn: Reason = ({ clicks, view, code, exploration }) => {
  if (view.timers || view.hasOpaqueParts || code.paints) return false;
  const missing = missingRedraw(ranIn(clicks), exploration.scripts);
  return missing && `it changes ${missing.what} but does not call ${missing.redraw}() to show it`;
};

export const inert: Reason = ({ control, view, code, working, clicks }) => {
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
