// What a locator says about its element. In an assertion, that is part of what is expected.
import type { Chain, Link, Value } from './chain.js';

export interface Wording {
  /** A string or a pattern, or the source of whatever gives one. */
  text: string;
  isLiteral: boolean;
  isExact: boolean;
  /** The name of a control says how it is found. Any other text is content. */
  namesControl: boolean;
  /** It describes the element itself, and not a row or a section around it. */
  isOwn: boolean;
  /** It picks the row or the card in which the element is looked for. */
  isScope: boolean;
  role?: string;
}

const CONTROL_ROLES = /^(button|link|tab|menuitem|checkbox|radio|switch|textbox|searchbox|combobox|spinbutton|slider)$/;
const TEXT_IN_SELECTOR =
  /(?:^|>>\s*)text=(.+?)(?=\s*>>|$)|:(?:has-)?text(?:-is|-matches)?\((.+?)\)|(?:contains\([^,]+,|text\(\)\s*=)\s*(['"].*?['"])/g;
const PICKS = ['first', 'last', 'nth', 'visible', 'describe'];
const STATES =
  'done|completed?|active|selected|checked|disabled|enabled|open|expanded|pressed|current|valid|invalid|success|error|paid|saved|shown?';

/** Ways to say the same of an element. */
const KIN = [
  /^(h[1-6]|heading|title|header)$/,
  /^(li|listitem|item)s?$/,
  /^(tr|row)s?$/,
  /^(btn|button)$/,
  /^(input|field|textbox)$/,
  /^(a|link)$/,
  /^(img|image|logo)$/,
  /^(msg|message)$/,
];

const selectorOf = ({ method, args }: Link): string =>
  method === 'locator' ? String(args[0]?.constant ?? args[0]?.source) : '';
const optionsOf = ({ args }: Link): Record<string, Value> => args.at(-1)?.fields ?? {};

/** Its own links, and those of the locators that it is combined with. */
function allLinks({ links }: Chain): Link[] {
  const inner = (link: Link) =>
    [...link.args, optionsOf(link).has].flatMap((value) => (value?.chain ? allLinks(value.chain) : []));
  return links.flatMap((link) => [link, ...inner(link)]);
}

function lastFinding({ links }: Chain): Link | undefined {
  return links.findLast(({ method }) => !PICKS.includes(method) && method !== 'filter');
}

export function wordingsOf(chain: Chain): Wording[] {
  return allLinks(chain).flatMap((link) => {
    const { method, args } = link;
    const options = optionsOf(link);
    const role = method === 'getByRole' ? String(args[0]?.constant) : undefined;
    const isOwn = link === lastFinding(chain);
    const isScope = chain.links.slice(0, chain.links.indexOf(lastFinding(chain) as Link)).includes(link);
    const isControl = role ? CONTROL_ROLES.test(role) : /^getBy(Label|Placeholder)$/.test(method);
    const wording = (value: Value | undefined, isExact: boolean, namesControl = false): Wording[] =>
      value ? [{ ...textOf(value, isExact), namesControl, isOwn, isScope, role }] : [];
    const inSelector = [...selectorOf(link).matchAll(TEXT_IN_SELECTOR)].flatMap(([whole, ...groups]) => {
      const quoted = groups.find(Boolean) ?? '';
      const text = quoted.replace(/^(['"])(.*)\1$/, '$2');
      const isExact = /text-is|text\(\)/.test(whole) || (whole.includes('text=') && text !== quoted);
      return wording({ source: text, constant: text }, isExact, /^(button|a)\b/.test(selectorOf(link)));
    });
    const named = role ? options.name : /^getBy(?!TestId)/.test(method) ? args[0] : undefined;
    return [
      ...wording(named, options.exact?.constant === true, isControl),
      ...wording(options.hasText, false),
      ...inSelector,
    ];
  });
}

/** A pattern that only spells a text out is that text. */
function textOf({ constant, source }: Value, isExact: boolean): Pick<Wording, 'text' | 'isLiteral' | 'isExact'> {
  if (!(constant instanceof RegExp))
    return { text: String(constant ?? source), isLiteral: typeof constant === 'string', isExact };
  const [, start, plain, end] = /^(\^?)((?:[^\\^$.*+?()[\]{}|]|\\\W)+)(\$?)$/.exec(constant.source) ?? [];
  if (!plain || Boolean(start) !== Boolean(end)) return { text: String(constant), isLiteral: false, isExact };
  return { text: plain.replace(/\\(.)/g, '$1'), isLiteral: true, isExact: Boolean(start) };
}

/** States that the element must be in, and things that it must not have. */
export function conditionsOf(chain: Chain): string[] {
  const qualifier = new RegExp(
    `(?:(?<=[\\w\\])])\\.(?:is-)?|:|\\[(?:aria-|data-)?(?:(?:state|status)=['"]?)?)(${STATES})\\b(?![-_])(=['"]?false)?`,
    'g',
  );
  return allLinks(chain).flatMap((link) => [
    ...[...selectorOf(link).matchAll(qualifier)].map(([, state, isOff]) => `${isOff ? 'not ' : ''}${state}`),
    ...(selectorOf(link).match(/:not\(.*?\)/g) ?? []),
    ...Object.entries(optionsOf(link)).flatMap(([key, { source }]) => {
      if (key.startsWith('hasNot')) return `${key} ${source}`;
      return new RegExp(`^(${STATES})$`).test(key) ? `${source === 'true' ? '' : 'not '}${key}` : [];
    }),
  ]);
}

/** How many alternatives it accepts. */
export function alternativesIn(chain: Chain): number {
  const signs = (link: Link) =>
    selectorOf(link)
      .replace(/(['"]).*?\1/g, '')
      .match(/[,|]|\bor\b/g)?.length ?? 0;
  const inPatterns = wordingsOf(chain).filter(({ isLiteral, text }) => !isLiteral && text.includes('|')).length;
  return allLinks(chain).reduce((sum, link) => sum + signs(link) + (link.method === 'or' ? 1 : 0), inPatterns);
}

export function picksByPosition(chain: Chain): boolean {
  return allLinks(chain).some(
    (link) => /^(first|last|nth)$/.test(link.method) || /nth|:(first|last|only)-|\[\d+\]/.test(selectorOf(link)),
  );
}

/** It would find something on any page. */
export function isCatchAll(chain: Chain): boolean {
  const link = lastFinding(chain);
  if (
    !link ||
    wordingsOf(chain).some(({ isLiteral, text }) =>
      /[\p{L}\d]/u.test(isLiteral ? text : text.replace(/\\.|\/\w*$/g, '')),
    )
  )
    return false;
  if (link.method === 'getByRole')
    return /^(main|document|generic|none|presentation)$/.test(String(link.args[0]?.constant));
  const last =
    selectorOf(link)
      .replace(/^(css|xpath)=|:visible/g, '')
      .split(/[\s>/]+/)
      .at(-1) ?? '';
  const isBareTag = /^(div|span|p|section)$/.test(selectorOf(link).trim()) && chain.links[0] === link;
  return (
    link.method === 'getByText' ||
    isBareTag ||
    (link.method === 'locator' && /^(html|body|main|:root|:scope|\*|\.\.|#(app|root|__next)|)$/.test(last))
  );
}

/** The words in its ids, classes, roles and texts. */
export function wordsOf(chain: Chain): string[] {
  const sources = allLinks(chain).flatMap(({ args }) =>
    args.map(({ source, fields }) =>
      fields
        ? Object.values(fields)
            .map((one) => one.source)
            .join(' ')
        : source,
    ),
  );
  return wordsIn(sources.join(' '));
}

export function wordsIn(names: string): string[] {
  const words =
    names
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .match(/\p{L}[\p{L}\d]*/gu) ?? [];
  return words.filter((word) => !/^(true|false|data|testid|test|id|div|span|css|text|has)$/.test(word));
}

export function areKin(ones: string[], others: string[]): boolean {
  const isStem = (one: string, other: string) => one.length >= 3 && other.startsWith(one);
  const isKin = (one: string, other: string) =>
    one === other || isStem(one, other) || isStem(other, one) || KIN.some((kind) => kind.test(one) && kind.test(other));
  return ones.some((one) => others.some((other) => isKin(one, other)));
}

/** It names only a sort of element, as `h1` or `getByRole('button')`, and no particular one. */
export function isGeneric(chain: Chain): boolean {
  const isOnlySort = (link: Link) =>
    link.method === 'getByRole'
      ? !/^(status|alert|(alert)?dialog)$/.test(String(link.args[0]?.constant))
      : link.method !== 'getByTestId' && !/[#.[=]/.test(selectorOf(link));
  return wordingsOf(chain).length === 0 && allLinks(chain).every(isOnlySort);
}

/** The classes, ids and attributes that the element itself must have. */
export function marksOf(chain: Chain): string[] {
  const link = lastFinding(chain);
  const compound = link
    ? (selectorOf(link)
        .replace(/\s+(?=[^[]*\])/g, '')
        .split(/[\s>]+/)
        .at(-1) ?? '')
    : '';
  return compound.match(/^[\w-]+|[.#][\w-]+|\[.*?\]/g) ?? [];
}
