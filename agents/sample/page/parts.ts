import type { Content } from './content.js';

export const content = JSON.parse(document.querySelector('#content')?.textContent ?? '') as Content;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const heading = (words: string) => element('h2', {}, words);
export const text = (words: string, className = '') => element('p', { className }, words);
export const group = (className: 'stack' | 'columns', children: Node[]) => element('div', { className }, ...children);
export const progress = (value: number, max: number) => element('progress', { value, max, ariaLabel: 'Progress' });
export const button = (label: string, onclick: () => void, className = '') =>
  element('button', { type: 'button', className, onclick }, label);

export function show(...children: Node[]): void {
  const main = document.querySelector('main');
  main?.replaceChildren(...children);
  main?.focus();
}

let state = Math.abs(content.seed) + 1;

/** Seeded, so that a day's first round is the same for everyone. */
export function shuffled<T>(items: readonly T[]): T[] {
  const random = () => (state = (state * 48_271) % 2_147_483_647);
  return items
    .map((item) => ({ item, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
}
