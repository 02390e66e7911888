// A control is suspect if no try of it ever had an effect. It is dead only if there is also a reason why none could.
import { describeElement } from '../record/describe.js';
import { notesOf, type Exploration, type Step } from '../record/trail.js';
import { peersOf, type Control, type Note, type View } from '../record/view.js';
import { allSteps, eachStep, type Check } from './check.js';
import { blockedIn, earlierExcuse, missingParts } from './excuses.js';
import { reasonFor } from './reasons/index.js';
import { readClicks, type Silence } from './reasons/silence.js';

interface History {
  tries: Map<string, Step[]>;
  seen: Control[];
  working: Control[];
}

const STREAMS = /Media|Device|Port|MIDI|Session|WebGPU/;

const histories = new WeakMap<Exploration, History>();

export const deadControl: Check = (trail, exploration) => {
  const { tries, seen, working } = historyOf(exploration);
  const judged = new Set<string>();
  return eachStep(trail, ({ control, element, action, veil, view }, soFar) => {
    if (action.kind !== 'click' || !control || !element || veil || judged.has(control.key)) return [];
    judged.add(control.key);
    const own = tries.get(control.key) ?? [];
    const clicks = own.filter((one) => one.action.kind === 'click' && one.ran);
    if (own.some(hadEffect) || isQuietByNature(control, seen, working)) return [];
    if (
      (clicks.length === 0 && control.wiring !== 'none') ||
      blockedIn(soFar).some(({ blocked }) => blocked === 'write')
    )
      return [];

    const silence: Silence = {
      control,
      view,
      clicks,
      code: readClicks(clicks, exploration),
      working,
      exploration,
    };
    const onlyFirm = control.wiring !== 'none' && own.some((step) => stored(step) || confirmed(step));
    const reason = reasonFor(silence, { onlyFirm });
    // Code that changed something unseen has set a mode, drawn on a canvas or made a sound.
    const isExplained = onlyFirm || control.kind === 'box' || silence.code.writes || silence.code.paints;
    if (!reason && (isExplained || soFar[0]?.errors.some(({ kind }) => kind === 'uncaught'))) return [];
    if (control.kind === 'box' && !looksClickable(control)) return [];
    const ownDoubt = reason ? doubtAbout(control, view, working) : 'it may wait for a state that was not reached';
    return [
      {
        rule: 'dead-control',
        id: control.kind === 'box' ? control.family : control.key,
        message: `${describeElement(element).replace(/^t/, 'T')} does nothing${reason ? `: ${reason}` : ''}.`,
        doubt: missingParts(soFar) ?? earlierExcuse(soFar)?.reason ?? lackedDevice(control, exploration) ?? ownDoubt,
        element,
        symptom: { kind: 'no-change' },
      },
    ];
  });
};

function historyOf(exploration: Exploration): History {
  let history = histories.get(exploration);
  if (history) return history;
  const steps = allSteps(exploration);
  const seen = [...new Set(steps.map(({ view }) => view.controls))].flat();
  history = { tries: new Map(), seen, working: [] };
  for (const step of steps) {
    const { control, done, veil } = step;
    if (!control || !done || veil) continue;
    history.tries.set(control.key, [...(history.tries.get(control.key) ?? []), step]);
    if (hadEffect(step)) history.working.push(control);
  }
  histories.set(exploration, history);
  return history;
}

function hadEffect({ control, changed, notes, requests, errors, hang }: Step): boolean {
  if (control?.idleForm && control.wiring !== 'own') return false;
  const asked = notes.some((note) => /^(effect|dialog|missing-device|failed)$/.test(note.kind) && !isQuestion(note));
  // The page's timers may do these things too while a click is waited for, but a click that nobody hears cannot.
  const byClick =
    control?.wiring !== 'none' && (asked || requests.length > 0 || errors.some(({ kind }) => kind === 'uncaught'));
  const isOnlyClass = notes.some((note) => note.kind === 'unstyled-class' && note.isAll);
  return (changed && !isOnlyClass) || byClick || hang !== undefined;
}

function isQuestion(note: Note): boolean {
  return note.kind === 'dialog' && note.type === 'confirm';
}

function confirmed({ notes }: Step): boolean {
  return notes.some(isQuestion);
}

function stored({ notes }: Step): boolean {
  return notes.some((note) => note.kind === 'store' && !note.same);
}

function isQuietByNature(control: Control, seen: Control[], working: Control[]): boolean {
  const { kind, native, idleForm, chosen, anywhere, retired, gestures, name, wiring } = control;
  if (!/^(button|link|box)$/.test(kind) || (native && !idleForm) || chosen || anywhere) return true;
  if (gestures.some((gesture) => gesture !== 'hover' && (gesture !== 'keys' || wiring === 'own'))) return true;
  if (wiring !== 'own' && seen.some((other) => other.wiredLate && other.name === name)) return true;
  return retired === true && working.some((other) => other.name === name);
}

/** A page may wire its buttons only once it has its camera. */
function lackedDevice({ wiring }: Control, exploration: Exploration): string | undefined {
  const isLacking = notesOf(allSteps(exploration), 'missing-device').some(({ api }) => STREAMS.test(api));
  return isLacking && wiring !== 'own' ? 'this browser lacks a device that the page asks for' : undefined;
}

function looksClickable({ wiring, pointer }: Control): boolean {
  return wiring === 'own' || pointer === true;
}

function doubtAbout(control: Control, view: View, working: Control[]): string | undefined {
  const { kind, name, family, wiring, role, exhibit, pointer } = control;
  if (exhibit) return 'it may be there only to be looked at';
  if (kind === 'link' && wiring !== 'own') return 'it may be a placeholder link';
  const isCalledButton = /btn|button/i.test(family.replace(/.*>/, ''));
  if (kind === 'box' && !isCalledButton && role === 'element' && !(wiring === 'own' && pointer))
    return 'it may only look clickable';
  // A question that is drawn again with its answer marked keeps its options, but not their listeners.
  const peers = peersOf(control, view);
  const wereWorking =
    peers.length > 1 &&
    working.some((other) => other.family !== family && peers.some((peer) => peer.name === other.name));
  const isMarked = view.controls.some((other) => other.chosen && other.wiring === wiring);
  return wereWorking && (isMarked || !name) ? 'it may be an option that is already answered' : undefined;
}
