// What the cited lines name: elements, selectors and addresses. It reads any language, and only the text.
import { escapeRegExp } from '../../gate/record/text.js';
import type { PageRequest } from '../../gate/record/trail.js';
import type { CitedLead } from '../lead.js';

/** On a longer line, which may be a whole minified file, only the quote counts. */
const LONGEST_LINE = 200;
const LINES_BELOW_A_ROUTE = 40;
const STRING = /(["'`])((?:(?!\1)[^\\\n]|\\.){1,200})\1/g;
const TAG = /<([a-z][\w-]*)((?:=>|[^<>])*)>([^<`]*)/gi;
const SHORTENS = /slice|substr|trunc|\[:\s*\w+\]|\blimit\b|max_?(len|chars)/i;
const METHOD = /(?:[.@'"`]|\bdo_)(get|post|put|patch|delete)(?=['"`(]|Mapping)/i;

export interface Tag {
  name: string;
  id?: string;
  label?: string;
  classes: string[];
  style: string;
}

export interface Address {
  pattern: RegExp;
  method?: string;
}

export interface Cited {
  /** The offsets of the quote with the rest of its lines, if those are short. */
  span: [number, number];
  /** Those lines, and the lines that declare the names in them. */
  text: string;
  strings: string[];
  /** It takes the beginning of a text or a list. */
  shortens: boolean;
  /** The markup that the quote writes. */
  tags: Tag[];
  /** Of the rule in a style sheet that it stands in. */
  styles: string[];
  /** All that may select an element which it is about. */
  selectors: string[];
  addresses: Address[];
  /** Those of the route whose handler it would stand in, if it is a server's code. */
  route: Address[];
}

export function readCited({ file, span: [start, end], quote }: CitedLead, source: string): Cited {
  const lineStart = Math.max(source.lastIndexOf('\n', start), source.lastIndexOf('\r', start)) + 1;
  const lineEnd = end + (/^[^\r\n]*/.exec(source.slice(end, end + LONGEST_LINE + 1))?.[0].length ?? 0);
  const rest = source.slice(lineStart, start) + source.slice(end, lineEnd);
  const isAlone = rest.length <= LONGEST_LINE && !/[;>]\s*[<\w$]/.test(rest.replaceAll('=>', ''));
  const span: Cited['span'] = isAlone ? [lineStart, lineEnd] : [start, end];
  const lines = source.slice(...span);
  const text = [lines, ...declarationsFor(lines, source)].join('\n');
  const strings = stringsIn(text);

  const isStyle = /\.(s?css|less)$/i.test(file) || isWithin('style', source, start);
  const styles = isStyle ? ruleAround(source, start, quote) : [];
  const tags = isStyle ? [] : tagsAround(source, start, end);
  const named = [...strings, ...(lines.match(/(?<![\w.$'"/-])[a-z]\w+(?=\??\.\w)/gi) ?? [])].flatMap((word) =>
    /^[#.][a-z]/i.test(word) ? [word] : /^[a-z][\w-]*$/i.test(word) ? [`#${word}`, `.${word}`] : [],
  );
  const written = tags.flatMap((tag) => selectorsFor(tag, source));
  const above = source.slice(Math.max(0, lineStart - 5000), lineEnd).split('\n');
  const routeLine = above.slice(-LINES_BELOW_A_ROUTE).findLast((line) => /(["'`])\/[^\s"'`]*\1/.test(line));
  return {
    ...{ span, text, strings, tags, styles },
    selectors: isStyle ? styles : tags.length > 0 ? written : named,
    shortens: SHORTENS.test(text),
    addresses: addressesIn(text),
    route: addressesIn(routeLine ?? ''),
  };
}

export function isFor({ url, method }: PageRequest, addresses: readonly Address[]): boolean {
  const path = new URL(url).pathname;
  return addresses.some((address) => address.pattern.test(path) && (address.method ?? method) === method);
}

function stringsIn(text: string): string[] {
  return [...text.matchAll(STRING)].flatMap(([, quote, inner = '']) =>
    quote === '`' || inner.includes('<') ? [inner, ...stringsIn(inner)] : inner,
  );
}

/** Such as `const URL = '/old'` or `const button = $('#save')`. */
function declarationsFor(lines: string, source: string): string[] {
  const names = new Set(lines.replace(/(["']).*?\1/g, '').match(/(?<![\w.$])[a-z_$][\w$]+/gi));
  return [...names].slice(0, 30).flatMap((name) => {
    const value = `(?:[\\w$.]+\\(\\s*)?(["'\`])[^\\n]{1,120}?\\1`;
    const declared = [
      ...source.matchAll(new RegExp(`(?:const|let|var|,) ${escapeRegExp(name)}\\s*=\\s*${value}`, 'g')),
    ];
    return declared.length === 1 ? declared.map(([text]) => text) : [];
  });
}

function selectorsFor({ name, id, classes, style }: Tag, source: string): string[] {
  if (id) return [`#${id}`];
  if (style) return [`${name}[style=${JSON.stringify(style)}]`];
  const isOnlyOne = source.split(new RegExp(`<${name}\\b`, 'i')).length === 2;
  return isOnlyOne ? [name, ...classes.map((one) => `.${one}`)] : classes.map((one) => `.${one}`);
}

function isWithin(tag: string, source: string, at: number): boolean {
  return source.lastIndexOf(`<${tag}`, at) > source.lastIndexOf(`</${tag}`, at);
}

function ruleAround(source: string, start: number, quote: string): string[] {
  const isSelector = /^[^;}]*\{/.test(source.slice(start, start + quote.length + 200));
  const brace = isSelector ? source.indexOf('{', start) : source.lastIndexOf('{', start);
  const before = source.slice(Math.max(0, brace - 500), brace).replace(/\/\*[^]*?\*\//g, '');
  return (before.split(/[{};]|<style[^>]*>/).at(-1) ?? '').split(',').flatMap((selector) => selector.trim() || []);
}

function tagsAround(source: string, start: number, end: number): Tag[] {
  const from = Math.max(0, start - 500);
  return [...source.slice(from, end + 500).matchAll(TAG)].flatMap((match) => {
    const [whole, name = '', attributes = '', content = ''] = match;
    const isQuoted = from + match.index < end && from + match.index + whole.trimEnd().length > start;
    const isContentOnly = from + match.index + whole.length - content.length <= start;
    if (!isQuoted || /^(script|style)$/i.test(name) || (isContentOnly && /[;(){}]/.test(content))) return [];
    const attribute = (key: string): string =>
      new RegExp(`\\s${key}=(?:\\\\?"([^"\\\\]*)|'([^']*)|([\\w-]+))`).exec(attributes)?.slice(1).join('') ?? '';
    const isPlain = (word: string): boolean => /^[a-z][\w-]*$/i.test(word);
    const label = (attribute('aria-label') || content).replace(/\s+/g, ' ').trim();
    return {
      name: name.toLowerCase(),
      id: [attribute('id')].find(isPlain),
      label: label && !/[{}&]|['"] ?\+/.test(label) ? label : undefined,
      style: attribute('style'),
      classes: attribute('class(?:Name)?').split(/\s+/).filter(isPlain),
    };
  });
}

function addressesIn(text: string): Address[] {
  const method = METHOD.exec(text)?.[1]?.toUpperCase();
  return stringsIn(text).flatMap((string) => {
    const [, verb, rest = ''] = /^(?:(GET|POST|PUT|PATCH|DELETE) )?(.*)$/s.exec(string) ?? [];
    const path = rest
      .replace(/\$\{[^}]*\}|\{\w+\}|<[\w:]+>|(?<=\/):\w+/g, '*')
      .replace(/^(https?:\/\/[^/]+|\*(?=\/)|\.+(?=\/))|[?#].*/g, '');
    if (!/^[\w./*@~-]+$/.test(path) || !/[a-z]{2}/i.test(path) || !/\/|\w\.[a-z]{2,5}$/i.test(path)) return [];
    // It may hang under a prefix, and an id may be added to one that ends in a slash.
    const body = path.replace(/^\//, '').split('*').map(escapeRegExp).join('[^/]*');
    return { pattern: new RegExp(`/${body}${path.endsWith('/') ? '[^/]*' : '/?'}$`), method: verb ?? method };
  });
}
