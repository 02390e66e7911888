// Controls whose name, role or place promises something that can be seen.
import { notesOf, type Step } from '../../record/trail.js';
import { isUsable, peersOf } from '../../record/view.js';
import { REMOVES, UNDOES } from '../../record/words.js';
import { isOnBoard, ranIn, textOfCode, type Reason } from './silence.js';

const LEADS_ON = /\b(next|continue|start|begin|finish|level|stage)\b|다음|계속|시작|완료|단계/i;
const ASKS_THE_BROWSER = /navigator\.|\bin (window|document)\b|support/i;

/** A page that disables a button when it cannot be used promises that it can when it does not. */
export const enabledInVain: Reason = ({ control, view, code, clicks }) => {
  const waitsForInput = view.controls.some(({ field, kind }) => field ?? kind === 'toggle');
  const isPlain = !waitsForInput && !view.hasOpaqueParts && !isOnBoard(control, view) && !UNDOES.test(control.name);
  const givesUp = clicks.length >= 3 && !code.writes && !code.paints;
  return control.managed && isPlain && givesUp && 'the page enables it, yet its handler always gives up';
};

/** A button that closes what lies over the page always has work to do. */
export const staysOpen: Reason = ({ control, view }) =>
  /^[×✕✖]$|^(close|dismiss|닫기)$/i.test(control.name) &&
  view.controls.some(({ covered }) => covered) &&
  !/clear|search|remove|delete/i.test(control.key) &&
  'what it should close stays open';

/** The steps of a wizard may be tabs that wait for their turn. */
export const tabStaysShut: Reason = ({ control, view, code }) =>
  control.role === 'tab' &&
  view.controls.some(({ role, chosen }) => role === 'tab' && chosen) &&
  !code.waitsForState &&
  'another tab stays selected';

export const themeStays: Reason = ({ control, view, clicks }) => {
  const names = `${control.name} ${control.key} ${ranIn(clicks)
    .map(({ name }) => name)
    .join()}`;
  const isSwitch = /theme|dark|🌙|☀|테마|다크/i.test(`${control.name} ${control.key}`) && /toggle/i.test(names);
  return isSwitch && clicks.length >= 2 && !view.hasOpaqueParts && 'the theme stays as it is';
};

/** An entry's own Delete, as against one for whatever is selected, came with that entry and always has work to do. */
export const itemStays: Reason = ({ control, code, clicks, exploration }) => {
  const countIn = ({ view }: Step): number => peersOf(control, view).length;
  const camePerEntry = exploration.trails.some(({ steps }) =>
    steps.some((step, index) => {
      const before = steps[index - 1];
      const isListed = before && step.view.markers.some((marker) => !before.view.markers.includes(marker));
      return isListed && !step.loaded && countIn(before) > 0 && countIn(step) === countIn(before) + 1;
    }),
  );
  const wasMeant = clicks.some(({ action }) => action.kind === 'click' && action.answer !== false);
  return (
    control.name !== '' &&
    REMOVES.test(control.name) &&
    camePerEntry &&
    wasMeant &&
    code.paints &&
    'the entry stays in its list'
  );
};

/** Nothing but going back can be done here, and nothing is going to happen, so nobody can read what it has set. */
export const deadEnd: Reason = (silence) => {
  const { control, view, code, clicks } = silence;
  const isAlone = view.controls
    .filter((other) => other.key !== control.key && isUsable(other))
    .every(({ name, kind, field }) => field ?? (kind === 'toggle' || (kind === 'button' && UNDOES.test(name))));
  const isStill = view.timers === 0 && !view.listensForKeys && !view.hasOpaqueParts;
  if (!isAlone || !isStill || UNDOES.test(control.name) || !clicks.some(wasFilledIn)) return false;
  const paintsUnseen = clicks.every((click) => notesOf([click], 'hidden-edit').length > 0);
  const takesInput = view.controls.some(({ field, kind }) => field ?? kind === 'toggle');
  // What may be an unknown call to a library, a count of taps or a wrong password is not a plain dead end.
  const isPlain = takesInput
    ? !code.writes && !view.controls.some(({ kind }) => kind === 'text')
    : LEADS_ON.test(control.name) || (!code.writes && !ASKS_THE_BROWSER.test(textOfCode(silence)));
  return (paintsUnseen || (!code.paints && isPlain)) && 'there is no other way on from this screen';
};

function wasFilledIn({ view }: Step): boolean {
  const toggles = view.controls.filter(({ kind }) => kind === 'toggle');
  const radios = toggles.filter(({ role }) => role === 'radio');
  const isAnswered = radios.length <= 6 && (radios.length === 0 || radios.some(({ chosen }) => chosen));
  const isTicked = toggles.every(({ role, chosen }) => role === 'radio' || chosen);
  return (
    isAnswered &&
    isTicked &&
    view.controls.every(({ field }) => (field?.value !== '' && field?.value !== field?.options?.[0]) || !field)
  );
}
