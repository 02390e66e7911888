// What the rules on looks have in common: how a lead becomes a proof, and why it may be only a warning.
import type { Text } from '../../../language/text.js';
import type { Lab } from '../../experiment/lab.js';
import { confirmLead, type Confirmed } from '../../experiment/looks/confirm.js';
import { leadsIn, type Lead } from '../../experiment/looks/sweep.js';
import { deviceWidthsIn } from '../../experiment/looks/widths.js';
import { nameElement } from '../../record/describe.js';
import type { Flaw, Part } from '../../record/sight.js';
import { excerpt } from '../../record/text.js';
import { blockedIn, typedIn, type Exploration, type Step } from '../../record/trail.js';
import { missingParts, wasBlocked } from './doubts.js';
import type { Proof, Suspicion } from './rule.js';

/** One cause often shows in many places, and each confirmation takes several replays. */
const MOST = { errors: 3, warnings: 2, leads: 8 };
/** A number that only a key pressed over and over gives. */
const ABSURD = /[\d,.]{16}/;

export const TOO_LONG = {
  en: 'the explorer entered an unusually long value',
  ko: '탐색 중에 유난히 긴 값을 입력했습니다',
};
const SLIVER = { en: 'no common device has such a width', ko: '흔히 쓰는 기기에는 이런 너비가 없습니다' };
const SLIGHT = { en: 'it can still be made out', ko: '아직은 알아볼 수 있습니다' };
const SHORT_SCREEN = { en: 'a taller screen does not have it', ko: '세로가 더 긴 화면에서는 나타나지 않습니다' };
const PLOTTED = {
  en: 'a script chose its place, as in a game or a chart',
  ko: '게임이나 차트처럼 스크립트가 위치를 정했습니다',
};

export type Telling = Pick<Suspicion, 'message' | 'symptom' | 'doubt'>;

/** The proofs for the leads that `isOwn` picks, the gravest first. */
export async function* proofsOfLooks(
  exploration: Exploration,
  lab: Lab,
  isOwn: (lead: Lead) => boolean,
  tell: (confirmed: Confirmed) => Telling,
): AsyncIterable<Proof> {
  const mayBlock = ({ gravity, widths, flaw }: Lead): boolean =>
    gravity === 'grave' && deviceWidthsIn(widths).length > 0 && !flaw.isPlotted;
  const leads = (await leadsIn(exploration, lab))
    .filter(isOwn)
    .sort((a, b) => Number(mayBlock(b)) - Number(mayBlock(a)));
  const told: Suspicion[] = [];
  for (const lead of leads.slice(0, MOST.leads)) {
    const errors = told.filter(({ doubt }) => !doubt);
    const isTold = (mayBlock(lead) ? errors : told).some(({ id }) => id === idOf(lead.flaw));
    if (isTold || (mayBlock(lead) ? errors.length >= MOST.errors : told.length >= MOST.warnings)) continue;
    const confirmed = await confirmLead(lead, lab);
    if (!confirmed) continue;
    const { flaw, trail } = confirmed;
    const { doubt, ...telling } = tell(confirmed);
    const suspicion = {
      ...telling,
      id: idOf(flaw),
      step: trail.steps.length - 1,
      element: elementOf(flaw),
      widths: lead.widths,
      marked: flaw.id,
      doubt: doubtAboutLooks(confirmed, lead) ?? doubt ?? (confirmed.gravity === 'slight' ? SLIGHT : undefined),
    };
    told.push(suspicion);
    yield { trail, suspicion };
  }
}

/** Such as `the text "Total" (td.sum)`. The Korean ends in its noun, so that a particle can follow. */
export function namePart({ element, text }: Part): Text {
  const selector = element.path.at(-1) ?? '';
  if (text) {
    const quoted = `"${excerpt(text, 40)}"`;
    return { en: `the text ${quoted} (${selector})`, ko: `${selector}의 ${quoted} 문구` };
  }
  const isControl = element.role !== 'element' && element.name;
  const { en, ko } = nameElement(isControl ? element : { role: 'element', name: '', path: element.path });
  return isControl ? { en: `${en} (${selector})`, ko: `${selector}의 ${ko}` } : { en, ko };
}

/** Whether a text has a word or a number in it that only the explorer would enter. */
export function isExplorersText(text: string, steps: readonly Step[]): boolean {
  return ABSURD.test(text) || typedIn(steps).some((typed) => /\S{20}/.test(typed) && text.includes(typed));
}

function idOf({ kind, id, subject }: Flaw): string {
  return kind === 'wide' ? subject.element.path.join() : id;
}

/** `gate.ignore` applies to either of the two. */
function elementOf({ subject, other }: Flaw): Suspicion['element'] {
  return { ...subject.element, within: [...subject.element.within, ...(other?.element.within ?? [])] };
}

function doubtAboutLooks({ flaw, trail: { steps }, needsShortScreen }: Confirmed, lead: Lead): Text | undefined {
  const family = flaw.font.toLowerCase().replace(/\W/g, '');
  const blocked = blockedIn(steps).find(({ type, url }) =>
    type === 'image' || type === 'media'
      ? flaw.kind !== 'faint' || flaw.isOnPicture
      : flaw.kind !== 'faint' && family && url.toLowerCase().replace(/\W/g, '').includes(family),
  );
  const doubt = missingParts(steps) ?? (blocked && wasBlocked(blocked));
  if (doubt) return doubt;
  if (deviceWidthsIn(lead.widths).length === 0) return SLIVER;
  if (flaw.kind === 'faint') return undefined;
  const shown = steps.length > 1 ? (steps.at(-1)?.view.texts ?? []) : [];
  const known = new Set(steps[0]?.view.texts);
  if (shown.some((text) => !known.has(text) && isExplorersText(text, steps))) return TOO_LONG;
  return flaw.isPlotted ? PLOTTED : needsShortScreen ? SHORT_SCREEN : undefined;
}
