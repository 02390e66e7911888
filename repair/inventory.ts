// What an exploration found a page to offer, in terms that survive an edit of its code.
import { excerpt, maskNumbers } from '../gate/record/text.js';
import { notesOf, type Step, type Trail } from '../gate/record/trail.js';
import { BROKEN_WORD, isUsable, type Control, type ControlKind } from '../gate/record/view.js';

const MOST_TEXTS = 3000;
const MOST_SHOWN = 12;
/** In pixels. */
const SPECK = 8;

export interface Offer {
  role: string;
  name: string;
  kind: ControlKind;
  /** Known only for a control that was tried. */
  id?: string;
  /** Its place in the markup, which controls of one sort share. */
  sort: string;
  /** It shares its code with two others or its place with one, as the answers of a quiz do. Chance may decide which show. */
  isRepeated: boolean;
  /** The fewest actions after which it could be used. Missing if it never could. */
  depth?: number;
  /** It showed only once a request had failed or an error was logged, as a Retry button does. */
  isForMishaps: boolean;
  tries: number;
  hasEffect: boolean;
  /** The texts that using it brought up, numbers masked. */
  shows: string[];
  /** What using it asked of the browser, such as a copy or a download. */
  asks: string[];
  /** It is too small to be seen as a control. */
  isSpeck: boolean;
  /** The rules of the errors that showed at it. */
  fails: string[];
  /** It is among the steps to an error. */
  leadsToFault: boolean;
}

export interface Inventory {
  offers: Offer[];
  /** Every text that showed, numbers masked. */
  texts: string[];
  /** Those of them that showed on the phone, and those that showed as the page opened. */
  onPhone: string[];
  opening: string[];
  /** Those that a timer brought up as it threw. */
  awaited: string[];
  dialogs: string[];
  stores: boolean;
  /** What stuck out at the side was a text, a picture or a control, not an ornament. */
  spillsContent: boolean;
  /** A script died as the page opened, so the first screen may not be the one that was meant. */
  threwOnLoad: boolean;
}

type Usable = Pick<Control, 'key' | 'family' | 'role' | 'name' | 'kind'>;

/** An error, and the steps up to the one at which it shows. */
export interface Fault {
  rule: string;
  steps: Step[];
}

export function takeInventory(trails: readonly Trail[], faults: readonly Fault[]): Inventory {
  const offers = new Map<string, Offer>();
  const places = new Map<string, Set<Offer>>();
  function offerOf({ key, family, role, name, kind }: Usable): Offer {
    const offer = offers.get(maskNumbers(key)) ?? {
      ...{ role, name, kind, sort: family.replace(/ \w+$/, '') },
      ...{
        isRepeated: false,
        isForMishaps: true,
        tries: 0,
        hasEffect: false,
        shows: [],
        asks: [],
        isSpeck: false,
        fails: [],
        leadsToFault: false,
      },
    };
    offers.set(maskNumbers(key), offer);
    return offer;
  }

  const routes = [...trails, ...faults].map(({ steps }) => steps.filter(({ done }) => done));
  for (const steps of routes) {
    const mishapAt = steps.findIndex(isMishap);
    for (const [depth, step] of steps.entries()) {
      const repeated = new Set(step.view.controls.filter(({ place }) => place === 2).map(({ family }) => family));
      const specks = step.legibility?.smallTargets.filter(({ width, height }) => Math.min(width, height) < SPECK) ?? [];
      for (const control of step.view.controls) {
        const offer = offerOf(control);
        offer.isRepeated ||= repeated.has(control.family) && control.wiring !== 'none';
        const place = `${control.family} ${control.place}`;
        places.set(place, (places.get(place) ?? new Set<Offer>()).add(offer));
        offer.isForMishaps &&= mishapAt >= 0 && depth >= mishapAt;
        offer.isSpeck ||= specks.some(({ element }) => element.name === control.name);
        if (isUsable(control)) offer.depth = Math.min(offer.depth ?? depth, depth);
      }
      const used = usedIn(step);
      if (!used) continue;
      noteTry(offerOf(used), step);
      // A key is in no view, so its first press stands for its first sight.
      if (!step.control) Object.assign(offerOf(used), { depth: offerOf(used).depth ?? depth, isForMishaps: false });
    }
  }
  for (const sharers of places.values()) for (const offer of sharers) offer.isRepeated ||= sharers.size > 1;
  for (const { rule, steps } of faults) {
    const used = steps.flatMap((step) => (step.done && usedIn(step)) || []).map(offerOf);
    for (const offer of used) offer.leadsToFault = true;
    used.at(-1)?.fails.push(rule);
  }
  const all = routes.flat();
  const textsIn = (steps: Step[]) => [...new Set(steps.flatMap(textsOf))].slice(0, MOST_TEXTS);
  return {
    offers: [...offers.values()],
    texts: textsIn(all),
    onPhone: textsIn(trails.flatMap(({ screen, steps }) => (screen === 'phone' ? steps : []))),
    opening: textsIn(routes.flatMap((steps) => steps.slice(0, 1))),
    awaited: textsIn(
      faults
        .flatMap(({ rule, steps }) => (rule === 'page-error' ? steps.slice(-1) : []))
        .filter((step) => (step.action.kind === 'wait' || !step.changed) && !step.loaded && !isMishap(step)),
    ),
    dialogs: [...new Set(notesOf(all, 'dialog').map(({ text }) => text))].slice(0, MOST_TEXTS),
    stores: notesOf(all, 'store').some(({ value }) => value !== null),
    spillsContent: all.some(
      ({ view: { overflow } }) => overflow?.widest && (overflow.text.trim() || overflow.widest.role !== 'element'),
    ),
    threwOnLoad: routes.some(([opened]) => opened?.errors.some(({ kind }) => kind === 'uncaught')),
  };
}

function usedIn({ control, action }: Step): Usable | undefined {
  if (control || action.kind !== 'press') return control;
  return { key: `key ${action.key}`, family: 'key', role: 'key', name: action.key, kind: 'surface' };
}

function noteTry(offer: Offer, step: Step): void {
  const { element, changed, notes, requests, veil } = step;
  offer.id ??= /#([\w-]+)$/.exec(element?.path.at(-1) ?? '')?.[1];
  offer.tries++;
  if (veil) return;
  const asked = notes.some(
    (note) => /^(effect|dialog|missing-device)$/.test(note.kind) || (note.kind === 'store' && !note.same),
  );
  offer.hasEffect ||= changed || asked || requests.length > 0;
  const asks = notes.flatMap((note) =>
    note.kind === 'effect' ? note.what : note.kind === 'missing-device' ? 'device' : [],
  );
  offer.asks = [...new Set([...offer.asks, ...asks])];
  if (!changed || isMishap(step)) return;
  const sound = textsOf(step).filter((text) => !BROKEN_WORD.test(text));
  offer.shows = [...new Set([...offer.shows, ...sound])].slice(0, MOST_SHOWN);
}

function textsOf({ texts }: Step): string[] {
  return texts.map((text) => maskNumbers(excerpt(text, 200)));
}

function isMishap({ requests, errors, notes }: Step): boolean {
  return (
    requests.some(({ failure, blocked, type }) => (failure ?? blocked) && /^(fetch|xhr)$/.test(type)) ||
    errors.some(({ kind }) => kind === 'console-error') ||
    notes.some(({ kind }) => kind === 'failed')
  );
}
