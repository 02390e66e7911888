// The media queries of a page, in its style sheets and its scripts.
import type { Queries } from '../../record/sight.js';
import { around, type Realm } from '../patch.js';
import { roots } from '../roots.js';
import { muteEvents } from './muting.js';

const ROOT_EM = 16;
const WIDTH_TEST = /\([^()]*width[^()]*\)/g;
const LENGTH = /([\d.]+)(px|r?em)/g;

const askedByScript = new Set<string>();

export function trackQueries(realm: Realm): void {
  around(realm, 'matchMedia', (proceed, [query]) => {
    const list = proceed() as MediaQueryList;
    askedByScript.add(String(query));
    muteEvents(list, 'change');
    return list;
  });
}

export function hasScriptQueries(): boolean {
  return askedByScript.size > 0;
}

export function listQueries(): Queries {
  const sheets = roots().flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]);
  const conditions = new Set([...askedByScript, ...sheets.flatMap(conditionsIn)]);
  const tests = [...conditions].flatMap((condition) => condition.match(WIDTH_TEST) ?? []);
  return {
    breakpoints: [...new Set(tests.flatMap(breakpointsIn))],
    hasSchemes: [...conditions].some((condition) => condition.includes('prefers-color-scheme')) || mayBeDark(),
    scriptReadsScheme: [...askedByScript].some((query) => query.includes('prefers-color-scheme')),
  };
}

/** The page lets the browser darken its background and its fields. */
export function mayBeDark(): boolean {
  const said = [document.documentElement, document.body].map((one) => one && getComputedStyle(one).colorScheme);
  return `${said.join()} ${document.querySelector('meta[name=color-scheme]')?.getAttribute('content')}`.includes(
    'dark',
  );
}

function conditionsIn(holder: CSSStyleSheet | CSSRule): string[] {
  const { media, styleSheet } = holder as Partial<CSSImportRule>;
  const own = media?.mediaText ? [media.mediaText] : [];
  try {
    return [...own, ...[...((styleSheet ?? (holder as CSSStyleSheet)).cssRules ?? [])].flatMap(conditionsIn)];
  } catch {
    // A sheet from another origin cannot be read, and may ask for anything.
    return [...own, 'prefers-color-scheme'];
  }
}

/** The last width before each change, for `(min-width: 600px)` as for `(400px < width <= 700px)`. */
function breakpointsIn(test: string): number[] {
  return [...test.matchAll(LENGTH)].map(({ 0: written, 1: number, 2: unit, index }) => {
    const width = Number(number) * (unit === 'px' ? 1 : ROOT_EM);
    const [before, after] = [test.slice(0, index), test.slice(index + written.length)];
    const changesAtIt = /(min-[\w-]+:|>=|<)\s*$/.test(before) || /^\s*(<=|>(?!=))/.test(after);
    return changesAtIt ? Math.ceil(width) - 1 : Math.floor(width);
  });
}
