// A control is suspect if no try of it ever had an effect. It is dead only if there is also a reason why none could.
import { isEverGiven, isHandled, scriptTextOf } from '../code/mentions.js';
import { readClick, type Reading } from '../code/reading.js';
import { describeElement } from '../record/describe.js';
import { notesOf, type Exploration, type Step } from '../record/trail.js';
import type { Control } from '../record/view.js';
import { UNDOES } from '../record/words.js';
import { allSteps, eachStep, type Check } from './check.js';
import { blockedIn, earlierExcuse, missingParts } from './excuses.js';

/** So many controls of one sort are a board or a list, where a click may be an illegal move. */
const BOARD = 6;

interface History {
  tries: Map<string, Step[]>;
  /** The controls that had an effect. */
  working: Control[];
  wiredLate: Set<string>;
}

const histories = new WeakMap<Exploration, History>();

export const deadControl: Check = (trail, exploration) => {
  const history = historyOf(exploration);
  return eachStep(trail, (step, soFar) => {
    const { control, element, action } = step;
    if (action.kind !== 'click' || !control || !element || step.veil) return [];
    const tries = history.tries.get(control.key) ?? [];
    if (tries.some(hadEffect) || hadEffect(step) || isQuietByNature(control, history)) return [];
    if (blockedIn(soFar).some(({ blocked }) => blocked === 'write')) return [];

    const clicks = tries.filter(({ ran }) => ran);
    if (clicks.length === 0 && control.wiring !== 'none') return [];
    const readings = clicks.map(({ ran }) => readClick(ran ?? [], exploration.scripts));
    const reason = reasonFor(control, step, { clicks, readings, history, exploration });
    // Code that changed something unseen has set a mode, drawn on a canvas or made a sound.
    if (!reason && (control.kind === 'box' || readings.some(({ writes, paints }) => writes || paints))) return [];
    const doubt =
      missingParts(soFar) ??
      earlierExcuse(soFar)?.reason ??
      (reason ? doubtAbout(control, step, history) : 'it may wait for a state that was not reached');
    const subject = describeElement(element).replace(/^t/, 'T');
    return [
      {
        rule: 'dead-control',
        id: control.kind === 'box' ? control.family : control.key,
        message: `${subject} does nothing${reason ? `: ${reason}` : ''}.`,
        doubt,
        element,
        symptom: { kind: 'no-change' },
      },
    ];
  });
};

function historyOf(exploration: Exploration): History {
  let history = histories.get(exploration);
  if (history) return history;
  history = { tries: new Map(), working: [], wiredLate: new Set() };
  for (const step of allSteps(exploration)) {
    const { control, done, veil, view } = step;
    for (const { name, wiredLate } of view.controls) if (wiredLate) history.wiredLate.add(name);
    if (!control || !done || veil) continue;
    history.tries.set(control.key, [...(history.tries.get(control.key) ?? []), step]);
    if (hadEffect(step)) history.working.push(control);
  }
  histories.set(exploration, history);
  return history;
}

function hadEffect(step: Step): boolean {
  const { control, changed, notes, requests, errors, hang } = step;
  if (control?.idleForm) return false;
  const asked = notes.some((note) =>
    note.kind === 'store' ? !note.same : /^(effect|dialog|missing-device|failed)$/.test(note.kind),
  );
  // Timers of their own may store, fetch or throw while the click is waited for. That needs code of the click's.
  const byClick =
    control?.wiring !== 'none' && (asked || requests.length > 0 || errors.some(({ kind }) => kind === 'uncaught'));
  return changed || byClick || hang !== undefined;
}

function isQuietByNature(control: Control, { working, wiredLate }: History): boolean {
  const { kind, native, idleForm, chosen, anywhere, retired, gestures, name, wiring } = control;
  if (!/^(button|link|box)$/.test(kind) || (native && !idleForm) || chosen || anywhere || wiredLate.has(name))
    return true;
  if (gestures.some((gesture) => gesture !== 'hover' && (gesture !== 'keys' || wiring === 'own'))) return true;
  return retired === true && working.some((other) => other.name === name);
}

interface Evidence {
  clicks: Step[];
  readings: Reading[];
  history: History;
  exploration: Exploration;
}

function reasonFor(
  control: Control,
  step: Step,
  { clicks, readings, history, exploration }: Evidence,
): string | undefined {
  const { wiring, idleForm, family, place } = control;
  const never = (what: keyof Reading): boolean => !readings.some((reading) => reading[what]);
  if (idleForm) return wiring === 'own' ? undefined : 'nothing handles its form, so the page only reloads';
  if (wiring === 'none') return 'nothing listens to it';
  if (
    wiring === 'ambient' &&
    (never('writes') || clicks.every(({ ran }) => ran?.every(({ name }) => /audio|sound/i.test(name))))
  ) {
    return 'no listener is meant for it';
  }

  const unhandled = unhandledAction(control, exploration);
  if (unhandled) return `no code handles ${unhandled}`;
  const isOnlyWayOn = isDeadEnd(control, step);
  if (!never('writes') && !isOnlyWayOn) return undefined;

  const missed = notesOf(clicks, 'lookup-missed').find(
    ({ selector }) =>
      /^[#.][a-z][\w-]*[a-z]$/i.test(selector) &&
      !/null|undefined/.test(selector) &&
      !isEverGiven(selector.slice(1), exploration),
  );
  if (missed) return `its handler looks for ${missed.selector}, which does not exist`;
  const unstyled = notesOf(clicks, 'unstyled-class').find(
    ({ name }) => !new RegExp(`contains\\(['"\`]${name}|\\.${name}['"\`]`).test(scriptTextOf(exploration)),
  );
  if (unstyled) return `it sets the class "${unstyled.name}", which has no style`;

  const wasLegal = history.working.some(
    (other) => other.family === family && other.place === place && other.name !== control.name,
  );
  const mayBeIllegal = !never('picksByTarget') && (wiring === 'own' || wasLegal || peersOf(control, step) >= BOARD);
  if (never('writes') && never('paints') && never('waitsForState') && !mayBeIllegal)
    return 'the code that it runs changes nothing';
  return isOnlyWayOn && never('paints') ? 'there is no other way on from this screen' : undefined;
}

/** Such as data-action="nxt", where the code knows the values that the other controls have. */
function unhandledAction({ data = {}, wiring }: Control, exploration: Exploration): string | undefined {
  if (wiring !== 'delegated') return undefined;
  const [name, value] = Object.entries(data).find(([key]) => /^(act(ion)?|cmd|command|do|op)$/.test(key)) ?? [];
  if (!name || !value || isHandled(value, exploration)) return undefined;
  const others = allSteps(exploration).flatMap((step) =>
    step.view.controls.flatMap((control) => control.data?.[name] ?? []),
  );
  return [...new Set(others)].some((other) => isHandled(other, exploration)) ? `data-${name}="${value}"` : undefined;
}

/** Nothing but going back can be done here, and nothing is going to happen, so nobody can read what it has set. */
function isDeadEnd(control: Control, { view }: Step): boolean {
  const others = view.controls.filter(({ key, covered, disabled }) => key !== control.key && !covered && !disabled);
  const isAlone = others.every(({ name, kind }) => kind === 'button' && UNDOES.test(name));
  return isAlone && !UNDOES.test(control.name) && view.timers === 0 && !view.listensForKeys && !view.hasCanvas;
}

function peersOf({ family }: Control, { view }: Step): number {
  return view.controls.filter((other) => other.family === family).length;
}

function doubtAbout(control: Control, step: Step, { working }: History): string | undefined {
  const { kind, name, family, wiring, role } = control;
  const isHeard = wiring === 'own';
  if (kind === 'link' && !isHeard) return 'it may be a placeholder link';
  const looksLikeButton = /\b(btn|button)\b|btn |button /i.test(family.slice(4).replace(/.*>/, ''));
  if (kind === 'box' && !looksLikeButton && role === 'element') return 'it may only look clickable';
  // A question that is drawn again with its answer marked keeps its options, but not their listeners.
  const peers = step.view.controls.filter((other) => other.family === family);
  const wereWorking =
    peers.length > 2 &&
    working.some((other) => other.family !== family && peers.some((peer) => peer.name === other.name));
  const isMarked = step.view.controls.some((other) => other.chosen && other.wiring === wiring);
  if (wereWorking && (isMarked || !name)) return 'it may be an option that is already answered';
  return undefined;
}
