// The source text of a Playwright test, for a finding, a lead or a scenario. It knows nothing of what is tested.
import { oneLine } from '../../config/text.js';

/** `names` are imported from Playwright. */
export function specFile(names: string[], lines: string[]): string {
  return [`import { ${names.join(', ')} } from '@playwright/test';`, ...lines, ''].join('\n');
}

export function testBlock(title: string, body: string[], tags: readonly string[] = []): string[] {
  const details = tags.length > 0 ? `{ tag: ${literal(tags)} }, ` : '';
  return block(`test(${literal(title)}, ${details}async ({ page }) => {`, body, '});');
}

export function block(opening: string, body: string[], closing: string): string[] {
  return [opening, ...body.map((line) => line && `  ${line}`), closing];
}

/** Whatever the text holds, it stays a comment. */
export function comment(text: string): string {
  return `// ${oneLine(text)}`;
}

/** Source text for a value. Whatever the value holds, it stays a value. */
export function literal(value: string | number | readonly unknown[]): string {
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'string') return `[${value.map((item) => literal(item as string)).join(', ')}]`;
  const escaped = JSON.stringify(value)
    .slice(1, -1)
    .replace(
      /\\.|['\u2028\u2029]/g,
      (sign) => ({ '\\"': '"', "'": "\\'", '\u2028': '\\u2028', '\u2029': '\\u2029' })[sign] ?? sign,
    );
  return `'${escaped}'`;
}

export interface Assertion {
  /** The listeners and helpers that it needs. */
  setUp?: string[];
  /** Lines to go just ahead of an earlier step. */
  earlier?: { step: number; lines: string[] };
  /** Lines to go before the last step, in its place, and after it. */
  before?: string[];
  instead?: string[];
  after: string[];
}
