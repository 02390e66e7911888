// What the rules on looks have in common: how a lead becomes a proof, and why it may be only a warning.
import { say } from '../../../language/say.js';
import type { Text } from '../../../language/text.js';
import type { Lab } from '../../experiment/lab.js';
import { confirmLead, type Confirmed, type Lead } from '../../experiment/looks/confirm.js';
import { leversFor } from '../../experiment/looks/undoing.js';
import { gravityOf } from '../../experiment/looks/visible.js';
import { nameElement } from '../../record/describe.js';
import { DEVICE_WIDTHS } from '../../record/display.js';
import { comesAndGoes } from '../../record/floating.js';
import type { Flaw, Part, Sight } from '../../record/sight.js';
import { excerpt } from '../../record/text.js';
import { blockedIn, typedIn, type Exploration, type PageRequest, type Step, type Trail } from '../../record/trail.js';
import { missingParts, wasBlocked } from './doubts.js';
import type { Proof, Suspicion } from './rule.js';

/** One cause often shows in many places, and each confirmation takes several replays. */
const MOST = { errors: 3, warnings: 1, graveLeads: 8, otherLeads: 2, stepsToAWarning: 8, stepsInVain: 100 };
/** By this share one font may be narrower than another. */
const NARROWER_FONT = 0.15;
/** A number that only a key pressed over and over gives. */
const ABSURD = /[\d,.]{16}/;

export type Telling = Pick<Suspicion, 'message' | 'symptom' | 'doubt'>;

/** The proofs for the sights that `isOwn` picks, the gravest first. `tell` may find one not worth telling. */
export async function* proofsOfLooks(
  { looks, trails }: Exploration,
  lab: Lab,
  isOwn: (sight: Sight) => boolean,
  tell: (confirmed: Confirmed) => Telling | undefined,
): AsyncIterable<Proof> {
  const leads = (looks?.sights ?? [])
    .filter((sight) => isOwn(sight) && gravityOf(sight.flaw, sight.pixels) && !comesAndGoes(sight.flaw, trails))
    .map(({ flaw, display, pixels, trail: index, step }) => {
      const whole = trails[index] as Trail;
      const trail = { ...whole, steps: whole.steps.slice(0, step + 1) };
      const isGrave = gravityOf(flaw, pixels) === 'grave' && flaw.variant !== 'dimmed';
      return { trail, flaw, display, mayBlock: isGrave && !doubtAboutLooks({ trail, flaw, display }) };
    });
  const told: Suspicion[] = [];
  const tried = [
    ...leads.filter(({ mayBlock }) => mayBlock).slice(0, MOST.graveLeads),
    ...leads.filter(({ mayBlock }) => !mayBlock).slice(0, MOST.otherLeads),
  ];
  let stepsInVain = 0;
  for (const lead of tried) {
    const rivals = lead.mayBlock ? told.filter(({ doubt }) => !doubt) : told;
    const isSame = ({ id, element }: Suspicion): boolean =>
      id === idOf(lead.flaw) || element?.path.join() === lead.flaw.subject.element.path.join();
    const isEnough = lead.mayBlock
      ? rivals.length >= MOST.errors
      : told.filter(({ doubt }) => doubt).length >= MOST.warnings;
    if (isEnough || rivals.some(isSame)) continue;
    const confirmed = await confirmLead(
      { ...lead, levers: leversFor(lead.flaw, trails) },
      lab,
      lead.mayBlock && stepsInVain < MOST.stepsInVain ? Infinity : MOST.stepsToAWarning,
    );
    if (!confirmed) stepsInVain += lead.trail.steps.length;
    const telling = confirmed && tell(confirmed);
    if (!confirmed || !telling) continue;
    const { flaw, trail, widths, gravity, needsShortScreen } = confirmed;
    const ownDoubt =
      gravity === 'slight' ? say.findings.stillLegible : needsShortScreen ? say.findings.shortScreen : undefined;
    const suspicion = {
      ...telling,
      id: idOf(flaw),
      step: trail.steps.length - 1,
      element: elementOf(flaw),
      widths,
      marked: flaw.id,
      doubt: doubtAboutLooks(confirmed) ?? telling.doubt ?? ownDoubt,
    };
    told.push(suspicion);
    yield { trail, suspicion };
  }
}

/** Such as `the text "Total" (td.sum)`. */
export function namePart({ element, text }: Part): Text {
  const selector = (element.path.at(-1) ?? '').split(' > ').slice(-3).join(' > ');
  if (text) {
    const quoted = `"${excerpt(text, 40)}"`;
    return say.findings.textPart(quoted, selector);
  }
  const isControl = element.role !== 'element' && element.name;
  const it = nameElement(isControl ? element : { role: 'element', name: '', path: [selector] });
  return isControl ? say.findings.elementPart(it, selector) : it;
}

/** Whether a text has a word or a number in it that only the explorer would enter. */
export function isExplorersText(text: string, steps: readonly Step[]): boolean {
  return ABSURD.test(text) || typedIn(steps).some((typed) => /\S{20}/.test(typed) && text.includes(typed));
}

/** What is faint in both schemes is one fault. */
function idOf({ kind, id, subject }: Flaw): string {
  return /wide|faint/.test(kind) ? subject.element.path.join().replace(/:nth-child\(\d+\)/g, '') : id;
}

/** `gate.ignore` applies to either of the two. */
function elementOf({ subject, other }: Flaw): Suspicion['element'] {
  return { ...subject.element, within: [...subject.element.within, ...(other?.element.within ?? [])] };
}

function doubtAboutLooks({ flaw, display, trail: { steps } }: Omit<Lead, 'levers'>): Text | undefined {
  const blocked = blockedIn(steps).find((request) => mayExplain(request, flaw));
  const doubt = missingParts(steps) ?? (blocked && wasBlocked(blocked));
  if (doubt) return doubt;
  if (!DEVICE_WIDTHS.includes(display.width)) return say.findings.rareWidth;
  if (flaw.kind === 'faint') return undefined;
  const known = new Set(steps[0]?.view.texts);
  if (steps.at(-1)?.view.texts.some((text) => !known.has(text) && isExplorersText(text, steps)))
    return say.findings.longValue;
  return flaw.isPlotted ? say.findings.placedByScript : undefined;
}

/** The missing font may have been a little narrower, or may have turned a word into an icon. */
function mayExplain({ type, url }: PageRequest, { kind, font, share, subject, dependsOnPicture }: Flaw): boolean {
  if (type === 'image' || type === 'media') return dependsOnPicture === true;
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  const isItsFont = letters(font) !== '' && letters(url).includes(letters(font));
  return isItsFont && kind !== 'faint' && (share < NARROWER_FONT || /^[a-z_]+$/.test(subject.text));
}
