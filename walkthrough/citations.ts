// A model can invent a file, a line or a quote. A lead stands only if all three are real.
import { realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { line as textLine } from '../agents/answer.js';
import { escapeRegExp } from '../gate/record/text.js';
import type { Codebase } from './codebase.js';
import type { CitedLead, DroppedLead } from './lead.js';

/** Models miscount lines by a few. */
export const NEAR_LINES = 5;
const LONGEST_QUOTE = 3000;
/** What stands all over any code, and so proves no reading of it. */
const COMMONPLACE =
  /<\/\w*>|<(div|span|p|li|br|script|style)>|\b(const|let|var|function|return|else|try|catch|async|await|true|false|null|this|new|end|def|import|export|class|break|for|the|and)\b/g;

/** Each field is judged by itself, so that one bad lead does not cost the others. */
const claimSchema = z
  .object({
    what: textLine(400).catch(''),
    file: z.string().trim().max(1000).catch(''),
    line: z.union([z.number(), z.string().trim().min(1).transform(Number)]).catch(NaN),
    quote: z.string().trim().catch(''),
  })
  .catch({ what: '', file: '', line: NaN, quote: '' });

/** `copy` is the folder in which the agent worked. It may give a whole path in there. */
export function checkCitation(given: unknown, codebase: Codebase, copy: string): CitedLead | DroppedLead {
  const { what, file: path, line, quote } = claimSchema.parse(given);
  const drop = (why: string): DroppedLead => ({ what, file: textLine(200).parse(path), why });
  if (!what) return drop('it does not say what is wrong');
  const file = fileAt(path, codebase, copy);
  const text = file === undefined ? undefined : codebase.files.get(file);
  if (file === undefined || text === undefined) return drop('the codebase has no such source file');
  if (!Number.isInteger(line) || line < 1) return drop('it has no line number');
  if (quote.length > LONGEST_QUOTE) return drop(`its quote is longer than ${LONGEST_QUOTE} characters`);
  if (saysTooLittle(quote, text)) return drop('its quote says too little');
  const found = findNear(text, quote, line);
  if (!found) return drop(`its quote does not stand at or near line ${line}`);
  return { what, file, quote, ...found, actions: [] };
}

/** It matches the quote however that is indented or wrapped. A short one must be whole words. */
export function patternOf(quote: string): RegExp {
  const words = quote.split(/\s+/).map(escapeRegExp).join('\\s*');
  const isShort = quote.length < 10;
  const [before, after] = [/^\w/, /\w$/].map((edge) => (isShort && edge.test(quote) ? '\\b' : ''));
  return new RegExp(before + words + after, 'g');
}

export function linesIn(text: string): number {
  return text.match(/\r\n?|\n/g)?.length ?? 0;
}

/** One place that is cited twice is one lead, in whatever words. Two statements that share a line are two places. */
export function isRepeat(one: CitedLead, other: CitedLead, { files }: Codebase): boolean {
  if (one.file !== other.file) return false;
  const [from, to] = [Math.min(one.span[1], other.span[1]), Math.max(one.span[0], other.span[0])];
  const saysTheSame = one.what.toLowerCase() === other.what.toLowerCase();
  if (one.line !== other.line) return to < from && saysTheSame;
  if (to < from) return true;
  return to - from < 200 && !/[;}]|<\w/.test(files.get(one.file)?.slice(from - 1, to + 2) ?? '');
}

/** `n += 1;` is little, but it may be all that its line says. */
function saysTooLittle(quote: string, text: string): boolean {
  const telling = quote.replace(COMMONPLACE, '').match(/[\p{L}\d]/gu)?.length ?? 0;
  return telling === 0 || (telling < 3 && !text.split(/[\r\n]/).some((line) => line.trim() === quote));
}

function fileAt(path: string, { root, files }: Codebase, copy: string): string | undefined {
  const plain = files.has(path) ? path : path.replaceAll('\\', '/').replace(/:\d+(:\d+)?$/, '');
  const within = (folder: string, place: string): string | undefined => {
    const way = relative(folder, place);
    return isAbsolute(way) || way.split(sep)[0] === '..' ? undefined : way.split(sep).join('/');
  };
  const name = within(copy, resolve(copy, plain));
  if (name !== undefined && files.has(name)) return name;
  try {
    // A link counts as the file that it leads to, if that is a part of the codebase.
    return within(root, realpathSync.native(resolve(root, plain)));
  } catch {
    return undefined;
  }
}

function findNear(text: string, quote: string, line: number): Pick<CitedLead, 'line' | 'span'> | undefined {
  let best: (Pick<CitedLead, 'line' | 'span'> & { distance: number }) | undefined;
  let [counted, first] = [0, 1];
  for (const { 0: match, index } of text.matchAll(patternOf(quote))) {
    [counted, first] = [index, first + linesIn(text.slice(counted, index))];
    if (first > line + NEAR_LINES) break;
    const distance = Math.max(0, first - line, line - first - linesIn(match));
    if (distance <= NEAR_LINES && distance < (best?.distance ?? Infinity))
      best = { line: first, span: [index, index + match.length], distance };
  }
  return best && { line: best.line, span: best.span };
}
