import { lineCounter, type Place } from './fault.js';
import type { Reading, Reference } from './source.js';

const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const URL_VALUE = String.raw`url\(\s*(${STRING}|[^\s"'()]*)\s*\)`;
// Comments, strings and @namespace are matched only so that a url() inside them is passed over.
const TOKEN = new RegExp(
  String.raw`/\*[^]*?(?:\*/|$)|@namespace[^;]*|@import\s*(?:${URL_VALUE}|(${STRING}))|${URL_VALUE}|${STRING}`,
  'gi',
);

export function readCss(css: string, { file, line }: Place): Reading {
  const lineAt = lineCounter(css, line);
  const references = [...css.matchAll(TOKEN)].flatMap((match): Reference[] => {
    const [, importedUrl, importedString, asset] = match;
    const url = (importedUrl ?? importedString ?? asset)?.replace(/^["']|["']$/g, '').replace(/\\([ ()'"])/g, '$1');
    return url ? [{ url, kind: asset === undefined ? 'style' : 'asset', file, line: lineAt(match.index) }] : [];
  });
  return { findings: [], references };
}
