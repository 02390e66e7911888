// Whether a fault that the browser showed is the one that a lead speaks of. It must agree in place and in kind.
import { isData } from '../../gate/record/trail.js';
import { admitsFailure } from '../../gate/record/claims.js';
import { linesIn } from '../citations.js';
import { isFor } from './cited.js';
import { RAN } from './code.js';
import { layoutAfter } from './driver.js';
import type { Fault, Sighting } from './fault.js';
import { isBusy } from './no-answer.js';
import { hasMark, type Subject } from './subject.js';
import type { Use } from './uses.js';
import { saysItFails, type Complaint } from './wording.js';

export interface Claim extends Sighting {
  /** The fault itself points at the cited lines. Otherwise it only followed a use of the lead's control. */
  isDirect: boolean;
  isSameKind: boolean;
}

/** For each rule, the complaints that mean it, and those that it can lie behind. */
const KINDS: Record<string, [is: Complaint[], explains: Complaint[]]> = {
  'false-success': [['success'], ['request', 'lost', 'dead']],
  'dead-control': [['dead'], ['request', 'error']],
  'blocked-control': [['dead'], []],
  'no-answer': [['dead', 'hang'], []],
  resource: [['request'], ['dead', 'lost', 'success', 'error']],
  'page-error': [['error'], ['dead', 'request', 'value', 'lost']],
  'console-error': [['error'], []],
  'lost-state': [['lost'], ['success']],
  'broken-text': [['value'], ['dead']],
  'cut-off': [['cut'], []],
  overflow: [['cut'], []],
  hang: [['hang', 'dead'], ['error']],
};
const ORDER = Object.keys(KINDS);

/** The most telling first. */
export function claimsOn(subject: Subject, { sightings, uses }: { sightings: Sighting[]; uses: Use[] }): Claim[] {
  const { controls, by, complaints, cited, lead, code } = subject;
  const citesTheControl = by !== 'words' && (cited.tags.length > 0 || code?.opensFunction === true);
  const isOfAnyFailure = by !== 'persona' && (complaints.length > 0 || saysItFails(lead.what) || citesTheControl);
  const areAllAlike = (rule: string): boolean => {
    const faulty = new Set(sightings.flatMap(({ fault, use }) => (fault.rule === rule ? use.who : [])));
    return [...controls].every((who) => faulty.has(who));
  };
  const answers = answersBy(uses);
  const claims = sightings.flatMap((sighting): Claim[] => {
    const { fault, use } = sighting;
    const fit = fitOf(fault, complaints, answers.get(use.who));
    if (fit === 'no') return [];
    const isSameKind = fit === 'is';
    const isDirect = pointsAt(sighting, subject);
    if (!isDirect && (!controls.has(use.who) || isBesideThePoint(sighting, subject, isSameKind))) return [];
    const isSure = isDirect || (isOfAnyFailure && !fault.lingers && areAllAlike(fault.rule));
    // A style that many controls share says nothing about what one of them does.
    const isSharedStyle = cited.styles.length > 0 && by === 'citation' && !isDirect && !areAllAlike(fault.rule);
    return (isSameKind && !isSharedStyle) || (isSure && !fault.isWeak) ? [{ ...sighting, isDirect, isSameKind }] : [];
  });
  const rank = ({ fault, isSameKind, isDirect }: Claim): number =>
    (fault.doubt ? 1e8 : 0) +
    (isSameKind ? 0 : 1e7) +
    ORDER.indexOf(fault.rule) * 1e5 +
    (isDirect ? 0 : 1e4) +
    fault.step;
  return claims.sort((a, b) => rank(a) - rank(b));
}

/** What each control has ever told the user. A message that stands already does not come up again. */
function answersBy(uses: readonly Use[]): Map<string, 'failure' | 'other'> {
  const answers = new Map<string, 'failure' | 'other'>();
  for (const { who, steps } of uses) {
    const hasSpoken = steps.some(({ texts, notes }) => texts.length > 0 || notes.some(({ kind }) => kind === 'dialog'));
    if (steps.some(admitsFailure)) answers.set(who, 'failure');
    else if (hasSpoken && !answers.has(who)) answers.set(who, 'other');
  }
  return answers;
}

function fitOf(fault: Fault, complaints: Complaint[], answer: 'failure' | 'other' | undefined): 'is' | 'may' | 'no' {
  const [is, explains] = KINDS[fault.rule] ?? [];
  if (!is || !explains) return 'no';
  // A page that owns up to a failure, or says nothing, claims no success.
  if (complaints.includes('success') && fault.rule === 'resource' && answer !== 'other') return 'no';
  if (complaints.some((kind) => is.includes(kind))) return 'is';
  return complaints.length === 0 || complaints.some((kind) => explains.includes(kind)) ? 'may' : 'no';
}

function pointsAt({ fault, use }: Sighting, subject: Subject): boolean {
  const { lead, cited, code, addresses, controls } = subject;
  const { rule, request, symptom, element, matches = [] } = fault;
  const message = fault.message.en;
  if (isAtLines(fault, lead.file, [lead.line, lead.line + linesIn(lead.quote)])) return true;
  if (rule === 'lost-state')
    return (
      /storage/i.test(cited.text) &&
      cited.strings.some((key) => message.includes(`"${key}"`) || message.includes(`:${key}`))
    );
  if (code?.isInFunction && subject.ranIn(use) === RAN.no) return false;
  // Several controls may share the cited line, and the lead has said which one it means.
  if (subject.by === 'both' && use.who && !controls.has(use.who) && !fault.lingers) return false;
  if (request && isFor(request, addresses)) return true;
  if (symptom?.kind === 'empty-claim') return cited.text.includes(symptom.claim);
  if (fault.kept !== undefined) {
    const isAsked = use.steps.some(({ requests }) => requests.some((one) => isFor(one, addresses)));
    return cited.shortens && !hasOtherLimit(fault, subject) && (isAsked || subject.ranIn(use) > RAN.near);
  }
  if (rule === 'cut-off') return matches.some((selector) => cited.selectors.includes(selector));
  const marks = cited.selectors.flatMap((selector) => /([#.][\w-]+)(?:[:[]\S*)?$/.exec(selector)?.[1] ?? []);
  const shownAt = fault.lingers ? element?.path.at(-1) : /-control$/.test(rule) && message.replace(/"[^"]*"/g, '');
  return marks.some((mark) => shownAt && hasMark(shownAt, mark));
}

/** The control has a fault, and yet that is not what stops the user, or not where the lead says. */
function isBesideThePoint({ fault, use }: Sighting, subject: Subject, isSameKind: boolean): boolean {
  const { lead, cited, code } = subject;
  const { step, steps } = use;
  const hasWorked =
    steps.some(({ texts }) => texts.length > 0) && !step.texts.every(isBusy) && !steps.some(admitsFailure);
  if (fault.rule === 'resource') {
    // A fallback or a counter may fail while the work gets done.
    const calls = steps.flatMap(({ requests }) => requests).filter((one) => isData(one) || one.type === 'document');
    const isOtherAddress = calls.some((call) => !call.failure && isFor(call, subject.addresses));
    return isOtherAddress || (hasWorked && !subject.complaints.some((kind) => /request|success/.test(kind)));
  }
  if (fault.rule === 'page-error')
    return hasWorked && !isSameKind && !(code?.body && isAtLines(fault, lead.file, code.body.lines));
  if (hasOtherLimit(fault, subject)) return true;
  // The cited line writes to one element, and the fault shows in another.
  const isPlaced = fault.matches !== undefined || /^#[\w-]+$/.test(fault.element?.path.at(-1) ?? '');
  const { showing } = layoutAfter(use.trail.steps[fault.step]);
  return fault.lingers === true && isPlaced && cited.selectors.some((selector) => showing.includes(selector));
}

/** The cited line shortens a text to some length, and the one on the screen has another. */
function hasOtherLimit({ kept }: Fault, { cited }: Subject): boolean {
  const limits = cited.shortens ? (cited.text.match(/\b\d{2,}\b/g) ?? []) : [];
  return kept !== undefined && limits.length > 0 && limits.every((limit) => Math.abs(Number(limit) - kept) > 15);
}

function isAtLines({ place }: Fault, file: string, [first, last]: [number, number]): boolean {
  if (!place || place.line < first || place.line > last || !URL.canParse(place.url)) return false;
  const served = new URL(place.url).pathname.replace(/\/$/, '/index.html').split('/').at(-1);
  return served === encodeURI(file.split('/').at(-1) ?? '');
}
