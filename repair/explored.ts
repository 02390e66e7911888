import type { GateResult } from '../gate/result.js';
import { wordsOf, type Source } from './source.js';

export interface Explored {
  source: Source;
  result: GateResult;
}

/** Whether the words of `text` stand in one of `texts`. */
export function isAmong(text: string, texts: readonly string[]): boolean {
  const words = wordsOf(text);
  return words !== '' && texts.some((other) => ` ${wordsOf(other)} `.includes(` ${words} `));
}

/** The wording that a repair brought in, and that showed. */
export function newWording(before: Explored, after: Explored): string[] {
  return after.result.inventory.texts.filter((text) => after.source.spells(text) && !before.source.spells(text));
}

export function hasFailed({ result }: Explored, rule: string): boolean {
  return result.findings.some((finding) => finding.rule === rule && finding.severity === 'error');
}
