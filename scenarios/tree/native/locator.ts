// How to ask a driver for the element behind a node.
import { isControl, isField } from '../../inspector/roles.js';
import type { NativeNode } from './node.js';
import { captionOf } from './rows.js';
import { elementsIn, type SourceElement } from './source.js';
import type { NativeTree } from './tree.js';

/** It holds only if the driver finds exactly `count` elements. Otherwise the screen has changed. */
export interface Locator {
  using: 'accessibility id' | 'xpath';
  value: string;
  count: number;
  index: number;
}

/** XPath 1.0 has no escapes, and Android's engine trips over emoji. The other marks do without such a value. */
const UNSAFE = /["\p{Cc}\u{10000}-\u{10FFFF}]/u;

/** The quickest first. */
export function locatorsOf(node: NativeNode, { source, handle }: NativeTree): Locator[] {
  const element = node.source;
  if (!element) return [];
  const elements = elementsIn(source);
  const caption = isControl(node) ? captionOf(node)?.source : undefined;
  const id = element.attributes[handle.accessibilityId] ?? '';
  const bearers = elements.filter(({ attributes }) => attributes[handle.accessibilityId] === id);
  const isUnique = id !== '' && !UNSAFE.test(id) && bearers.length === 1;

  // A field's text is what was typed.
  const names = handle.marks.filter((name) => name !== 'text' || !isField(node));
  const marks = marksOf(element, names);
  const twins = elements.filter(
    ({ tag, attributes }) => tag === element.tag && marks.every(([name, value]) => attributes[name] === value),
  );
  // When a row goes, the next one's button takes its very place.
  const inItsRow = caption ? `[${pathOf(caption, marksOf(caption, handle.marks))}]` : '';
  const byPath = { value: pathOf(element, marks) + inItsRow, count: twins.length, index: twins.indexOf(element) };
  const byId: Locator[] = isUnique && !caption ? [{ using: 'accessibility id', value: id, count: 1, index: 0 }] : [];
  return [...byId, { using: 'xpath', ...byPath }];
}

function marksOf({ attributes }: SourceElement, names: string[]): [string, string][] {
  return names
    .map((name): [string, string] => [name, attributes[name] ?? ''])
    .filter(([, value]) => value && !UNSAFE.test(value));
}

/** Never from the root: the document that WebDriverAgent searches has another than its page source. */
function pathOf({ tag }: SourceElement, marks: [string, string][]): string {
  return `//${tag}${marks.map(([name, value]) => `[@${name}="${value}"]`).join('')}`;
}
