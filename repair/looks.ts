// A text that overlapped, was cut or could not be read must still be there, on the screen on which it was found.
import { displayText } from '../gate/record/describe.js';
import { maskNumbers } from '../gate/record/text.js';
import type { Fault } from '../gate/result.js';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';
import { follow, type Pair } from './replay.js';

/** So much of its beginning tells a text. */
const TELLING = 20;

export async function findHiddenTexts({ flaw, trail }: Fault, { labs }: Pair): Promise<Text[]> {
  if (!flaw) return [];
  const run = await follow(labs.now, trail);
  const { display } = run.plan;
  if (!display) return [];
  const shapeOf = (text: string): string => maskNumbers(text).replace(/\s/g, '');
  const hasText = (texts: readonly string[] | undefined, text: string): boolean =>
    shapeOf(texts?.join('') ?? '').includes(shapeOf(text).slice(0, TELLING));
  const { subject, other, place } = flaw;
  const isClear = (await run.look({ ask: 'whereabouts', display, place }))?.hasInk === false;
  return [subject.text, other?.text ?? '']
    .filter((text) => text && hasText(trail.steps.at(-1)?.view.texts, text))
    .filter((text) => !hasText(run.last.view.texts, text) || (isClear && text === subject.text))
    .map((text) => say.repair.textNoLongerShowsOn(text, displayText(display)));
}
