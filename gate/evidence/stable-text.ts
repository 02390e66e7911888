// Takes out of a text what differs from build to build, and from visit to visit, while a fault stays the same.
import { KOREAN_MARKERS, LATIN_MARKERS } from '../record/markers.js';

const MARKER = new RegExp(`(${[...LATIN_MARKERS, ...KOREAN_MARKERS].join('|')})( tree)?`, 'gi');
const LOOPBACK = /\b(?:https?|wss?):\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?/g;
const QUERY = /(?<=\/[^\s?"']{0,200})\?[^\s"')]*/g;
/** As in index-BxK3_a9z.js, main.3f2a1b9c.css and /3f2a1b9c.js. */
const FILE_HASH = /(?<=[-./])(?:[\w-]{8}|\w{8,64})(?=(?:\.chunk|\.min)?\.[a-z][a-z\d]{1,4}\b)/g;
const WORDS = /^[A-Z]?[a-z]+(?:-[a-z]+)*$/;
/** A UUID, or another long run of letters and digits. */
const ID = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=[a-z]*\d)[a-z\d]{6,}\b/gi;
/** React's "error #310" is a name, and no count. */
const NUMBER = /(?<!error #\d*)\d+(?:[.,:]\d+)*/g;
/** Where V8 quotes the page's code. The name in "x is not defined" is a global's, which no minifier changes. */
const QUOTED_CODE =
  /(?<=Error: |^).{1,200}?(?= is not (?:a function|a constructor|(?:async )?iterable))|(?<=access '|' of ')[^']+/g;
const MINIFIED_NAME = /(?<![\w$.])[A-Za-z_$][\w$]{0,2}(?![\w$])/g;
const LONGEST = 1000;

export function stableText(text: string): string {
  return (text.slice(0, LONGEST).split(/\s+at \S.*:\d+:\d+/)[0] ?? '')
    .replace(QUOTED_CODE, (code) => code.replace(MINIFIED_NAME, '_'))
    .replace(LOOPBACK, '')
    .replace(QUERY, '')
    .replace(FILE_HASH, (part) => (WORDS.test(part) ? part : '#'))
    .replace(MARKER, '')
    .replace(ID, '#')
    .replace(NUMBER, '#')
    .replace(/\s+/g, ' ')
    .trim();
}
