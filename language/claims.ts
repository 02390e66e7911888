// Sentences with which a page says that it saved, copied or sent something, or that it could not.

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
  /\b(not|no|never|nothing|none|cannot|unable|fail\w*|error|sorry|will|once|when|if|until|before|to be|can be|0)\b|\b(are|is)\b(?! \w+\W*$)|n['’]t|\?|실패|오류|않|못|없|안 ?됨|된 |면/i;
/** "Saved notes" is a heading and "You saved 3 cats" a score. A claim ends with its verb, or says only how or where. */
const ENDS_A_CLAIM =
  /\b(copied|saved|stored|exported|downloaded|sent|submitted|uploaded|synced)(\s*([^\p{L}\d\s]|$)|\s+(success\w*|to|as|at|in|on|for|locally|automatically|just)\b)/iu;
/** A file or the clipboard may also be told of by a count or a file's name. */
const NAMES_ITEMS = /^\P{L}*(copied|exported|downloaded) (\d|\S+\.\w)/iu;
/** Time and money are saved too, and are not stored. */
const SAVINGS =
  /(\b(time|hours?|hrs?|minutes?|mins?|days?|money|costs?|total|amount|energy|water|space|lives|[kmg]b|kwh)|%|\p{Sc}[\d.,]+[km]?)\s+saved\b(?!\s*(!|success))|\bsaved\s*(\/|:?\s*\p{Sc})/iu;

/** What follows a first sentence may be about something else, as in "Saved. No entries are left". */
export function claimOf(text: string): Claim | undefined {
  if (text.length > LONGEST_CLAIM) return undefined;
  const [first = text] = text.split(/(?<=[.!])\s/);
  const deed = deedIn(text) ?? (ADMISSION.test(text) ? undefined : deedIn(first));
  return deed && { deed, text };
}

function deedIn(text: string): Claim['deed'] | undefined {
  if (DENIALS.test(text) || SAVINGS.test(text)) return undefined;
  const [deed] = DEEDS.find(([, pattern]) => pattern.test(text)) ?? [];
  const isEnglishVerb = deed !== 'succeed' && !/[가-힣]/.test(text);
  return deed && (!isEnglishVerb || ENDS_A_CLAIM.test(text) || NAMES_ITEMS.test(text)) ? deed : undefined;
}

/** A claim is the answer to a deed only if the control offered that deed. "Saved!" may be a goalkeeper's. */
export const OFFERS: Record<Claim['deed'], RegExp> = {
  save: /sav|add|keep|store|apply|update|submit|done|create|💾|저장|추가|등록/i,
  copy: /copy|share|clipboard|📋|복사|공유/i,
  send: /send|submit|upload|sync|post|전송|제출|보내/i,
  export: /export|download|backup|내보내|다운로드/i,
  succeed: /$^/,
};

/** A claim in these words is about the clipboard, whatever was clicked. */
export const CLIPBOARD = /clipboard|클립보드/i;

export const ADMISSION =
  /fail|error|could ?n[o'’]t|unable|offline|locally|on this device|retry|try again|실패|오류|못|오프라인/i;
