// The persona must never see the code. The app agent is told so, and this takes out what it lets slip anyway.
import { oneLine } from '../config/text.js';
import { patternOf } from './citations.js';
import type { Codebase } from './codebase.js';

const SIGNS_OF_CODE = /[;{}=<>[\]]|\w\(|\w[._]\w|^(\/\/|\/\*|#|--)/;
const SHAPES_OF_CODE = [
  /(```|~~~)[^]*?(\1|$)/g,
  /`[^`]*([;{}=<>/]|\w\(|\w[._]\w|[a-z][A-Z])[^`]*`/g,
  /<\/?[a-z][\w-]*(\s[^<>]*)?\/?>/g,
  /(?<![\w$.])[a-z_$][\w$.]*\((?!s\))[^()]*(\([^()]*\)[^()]*)*\);?/g,
  /(?<![\w./\\-])[\w./\\-]+\.[a-z]\w{0,5}(:|#L|,? lines? )\d+(-\d+)?(?![\d/])/g,
];
const GAP = '\0';

/** `quotes` are those of the leads that came with the text. Words that the screen shows are left standing. */
export function screenOnly(sees: string, quotes: readonly string[], { files }: Codebase): string {
  const words = new Set(sees.match(/\w+/g));
  const mayStandIn = (code: string): boolean => words.has(/\w+/.exec(code)?.[0] ?? '');
  const lines = [...files.values()].flatMap((text = '') =>
    text.split(/[\r\n]+/).flatMap((line) => (line.length < 500 && mayStandIn(line) ? line.trim() : [])),
  );
  const code = [...new Set([...quotes, ...lines.filter((line) => line.length >= 12)])]
    .filter((one) => SIGNS_OF_CODE.test(one) && (one.match(/\w+/g) ?? []).every((word) => words.has(word)))
    .sort((a, b) => b.length - a.length);
  const names = new Set([...files.keys()].flatMap((path) => [path, path.replace(/.*\//, '')]));

  let text = sees;
  for (const one of code) text = text.replace(patternOf(one), GAP);
  for (const shape of SHAPES_OF_CODE) text = text.replace(shape, GAP);
  text = text.replace(/(?<![\p{L}\d_./-])[\p{L}\d_./-]+\.\w+/gu, (word) =>
    names.has(word.replace(/.*\//, '')) ? GAP : word,
  );
  return oneLine(text.replace(/\(\s*(see |in |at )?\0[\0\s,:]*\)/g, '').replace(/`?\0[\0\s`]*/g, '… '));
}
