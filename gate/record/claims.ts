// Sentences with which a page says that it saved, copied or sent something.
import { notesOf, type Step } from './trail.js';

export interface Claim {
  deed: 'save' | 'copy' | 'send' | 'export' | 'succeed';
  text: string;
}

const LONGEST_CLAIM = 90;
const DEEDS: [Claim['deed'], RegExp][] = [
  ['copy', /\bcopied\b|복사\s?(되었|됐|됨|완료|했)/i],
  ['save', /\b((auto-?)?saved|stored)\b|저장\s?(되었|됐|됨|완료|했)/i],
  ['export', /\b(exported|downloaded)\b|(내보내기|다운로드)\s?(되었|됐|됨|완료|했)/i],
  ['send', /\b(sent|submitted|uploaded|synced)\b|(전송|제출|발송|업로드)\s?(되었|됐|됨|완료|했)|보냈/i],
  [
    'succeed',
    /\bsuccess(ful(ly)?)?\b|\bsubscribed\b|\b(order|booking|payment) (placed|confirmed|complete)|성공|완료되었/i,
  ],
];
const DENIALS =
  /\b(not|no|never|nothing|none|cannot|unable|fail\w*|error|sorry|will|once|when|if|until|before|to be|can be|are|is|0)\b|n['’]t|\?|실패|오류|않|못|없|안 ?됨|된 |면/i;
/** "Saved notes" is a heading and "You saved 3 cats" a score. A claim ends with its verb, or says only how or where. */
const ENDS_A_CLAIM =
  /\b(copied|saved|stored|exported|downloaded|sent|submitted|uploaded|synced)(\s*([^\p{L}\d\s]|$)|\s+(success\w*|to|as|at|in|on|for|locally|automatically|just)\b)/iu;
/** Time and money are saved too, and are not stored. */
const SAVINGS =
  /(\b(time|hours?|hrs?|minutes?|mins?|days?|money|costs?|total|amount|energy|water|space|lives|[kmg]b|kwh)|%|\p{Sc}[\d.,]+[km]?)\s+saved\b(?!\s*(!|success))|\bsaved\s*(\/|:?\s*\p{Sc})/iu;

export function claimOf(text: string): Claim | undefined {
  if (text.length > LONGEST_CLAIM || DENIALS.test(text) || SAVINGS.test(text)) return undefined;
  const [deed] = DEEDS.find(([, pattern]) => pattern.test(text)) ?? [];
  const isEnglishVerb = deed !== 'succeed' && !/[가-힣]/.test(text);
  return deed && (!isEnglishVerb || ENDS_A_CLAIM.test(text)) ? { deed, text } : undefined;
}

/** The claims that came up in answer to an action. Those on a screen that was only opened are labels. */
export function claimsIn(step: Step): Claim[] {
  if (step.loaded) return [];
  const alerts = notesOf([step], 'dialog').filter(({ type }) => type === 'alert');
  const isControlName = (text: string): boolean =>
    step.view.controls.some(
      ({ name, key }) => name.includes(text) && key !== step.control?.key && !isSuccessor(step, name),
    );
  return [...step.texts.filter((text) => !isControlName(text)), ...alerts.map(({ text }) => text)].flatMap(
    (text) => claimOf(text) ?? [],
  );
}

/** A button that was "Copy" and now says "Copied!" makes a claim. */
function isSuccessor({ control, view }: Step, name: string): boolean {
  return view.controls.some(
    (other) => other.name === name && other.family === control?.family && other.place === control.place,
  );
}

export function admitsFailure(step: Step): boolean {
  const said = [...step.texts, ...notesOf([step], 'dialog').map(({ text }) => text)];
  return said.some((text) =>
    /fail|error|could ?n[o'’]t|unable|offline|locally|on this device|retry|try again|실패|오류|못|오프라인/i.test(text),
  );
}
