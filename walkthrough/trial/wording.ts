// What a lead's or a persona's own words say, in English and Korean.
import { escapeRegExp } from '../../gate/record/text.js';

const COMPLAINTS = {
  dead: /nothing|\bno(t| )[\w ]{0,12}(handle|listen|effect|respon|feedback|wired|work|react|click|open)|n['’]t (work|respond|react|open|do)|never (attach|wire|call|handle|show|display|render|update|appear|open|finish|end|fire|run)|(not|n['’]t) (shown?|display|render)|(stays|remains) (on|at|empty|blank)|silent|\bdead\b(?![ -]end)|unhandled|unrespons|inert|ignore[sd] (the |a )?click|stuck|for ?ever|covered|blocked|반응|아무|핸들러|눌러도|동작하지/i,
  request: /endpoint|\bapi\b|\broute|\b[45]\d\d\b|request|fetch|\burl\b|not found|\blink\b|요청|엔드포인트|경로/i,
  success:
    /\bsuccess(ful(ly)?)?\b|\b(says?|shows?|claims?|reports?|announces?|tells?|told|toast)\b.{0,40}\b(saved|sent|copied|done|thanks?|submitted)\b|\b(saved|sent|copied)\W{1,3}(toast|message|is shown|appears)|성공|(됐|되었|완료).{0,3}[다라]고/i,
  error: /throw|exception|crash|\w+Error\b|(script|console|uncaught) error|not (defined|a function)|\bnull\b|예외/i,
  lost: /reload|refresh|\blost\b|\bloses\b|persist|disappear|vanish|(never|not) (really |actually )?(saved|stored|kept)|새로 ?고침|사라/i,
  value: /\bNaN\b|undefined|\[object|garbled|miscalc|(wrong|incorrect) (total|number|sum|result|value|amount)|계산/i,
  cut: /\bcut(s|ting)?\b|trunc|\bclip(s|ped|ping)?\b|overflow|ellips|crop|chop|only (shows |keeps )?(the )?first|off.screen|sideways|잘[리려림린]|넘[치쳐]/i,
  hang: /\bhangs?\b|freez|(endless|infinite) loop|멈[춘춰춤]/i,
};

export type Complaint = keyof typeof COMPLAINTS;

export function complaintsIn(what: string): Complaint[] {
  // "Edit" and "Refresh" may be labels, and a label complains of nothing.
  const words = what.replace(/\b(the )?["'“]?\w+["'”]? button\b/gi, ' ');
  return (Object.keys(COMPLAINTS) as Complaint[]).filter((kind) => COMPLAINTS[kind].test(words));
}

const FAILING =
  /broken|fail|dead.end|error|wrong|\bbug|never|nowhere|cannot|(do|does|did|can|wo)( no|n?['’])t|실패|오류|안 ?[됨된돼]|않|못/i;

/** It says that something fails, if not how. "The label is misleading" does not. */
export const saysItFails = (text: string): boolean => FAILING.test(text);

const ITEM = '(result|item|row|entr(y|ie)|card|hit|suggestion|option)s?';
const USING_AN_ITEM = new RegExp(
  `(click|tap|select|open|choos|pick)\\w* (\\w+ ){0,3}${ITEM}\\b|\\b${ITEM} (\\S+ ){0,5}(handler|listener|click|open)|(결과|항목).{0,8}(눌|클릭|선택)`,
  'i',
);

/** It speaks of pressing one of a list, whose labels it cannot know. */
export const isAboutAnItem = (text: string): boolean => USING_AN_ITEM.test(text);

/** Where the text names a control: by its whole label, or less surely by the label's first word. */
export function mentionOf(label: string, text: string): { at: number; isWhole: boolean } | undefined {
  const words = label.match(/[\p{L}\d]+/gu) ?? [];
  const find = (some: string[]): number => {
    const [first = '', ...rest] = some;
    if (!/^\w+$/.test(first)) return first.length > 1 ? text.search(new RegExp(some.join('\\s*'), 'iu')) : -1;
    const verb = first.length > 2 ? `${first.replace(/e$/, '')}(e|e?s|.?ed|.?ing)?` : first;
    return text.search(new RegExp(`\\b${[verb, ...rest].join('\\W+')}\\b`, 'i'));
  };
  const isQuoted = words.join('').length < 2;
  const whole = isQuoted ? text.search(new RegExp(`["'“]${escapeRegExp(label || '\0')}["'”]`)) : find(words);
  if (whole >= 0) return { at: whole, isWhole: true };
  const isTelling = words.length > 1 && !/^(the|an?|my|to|go|show|new|no|not|click|try|see|\d+)$/i.test(words[0] ?? '');
  const first = isTelling ? find(words.slice(0, 1)) : -1;
  return first < 0 ? undefined : { at: first, isWhole: false };
}

/** Those that the text names most surely, in the order in which it does. */
export function namedIn<Thing>(text: string, things: readonly Thing[], labelOf: (thing: Thing) => string): Thing[] {
  const mentions = new Map([...new Set(things.map(labelOf))].map((label) => [label, mentionOf(label, text)]));
  const wholes = new Set([...mentions.values()].flatMap((mention) => (mention?.isWhole ? mention.at : [])));
  return things
    .flatMap((thing) => {
      const mention = mentions.get(labelOf(thing));
      return mention && (mention.isWhole || !wholes.has(mention.at)) ? [{ thing, ...mention }] : [];
    })
    .sort((a, b) => a.at - b.at)
    .map(({ thing }) => thing);
}
