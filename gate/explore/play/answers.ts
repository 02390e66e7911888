// Types what the page is waiting for: a secret number, a word, a sum, a command. It learns that from a wrong answer.
import { watchComparisons } from '../../driver/breakpoints.js';
import { isUsable } from '../../record/controls.js';
import type { Comparison } from '../../source/comparisons.js';
import { waitFor, type Action } from '../../record/action.js';
import { notesOf, type Step } from '../../record/trail.js';
import { BROKEN_WORD } from '../../record/view.js';
import type { Table } from './table.js';

const MOST_TURNS = 24;
const MOST_FRUITLESS_TURNS = 2;

export interface Question {
  /** An answer that the search gave, and what it did to hand that in. */
  entry: Action & { kind: 'fill' | 'type' };
  handIn?: Action;
  comparisons: Comparison[];
}

export async function playAnswers(table: Table, question: Question): Promise<void> {
  const { driver } = table.walker;
  const stop = await watchComparisons(await driver.currentTab(), driver.options.code, question.comparisons);
  const { wanted, wasEverRight } = await learnAnswers(table, question).finally(stop);
  // A game that moves on after a wrong answer has given away every answer, and taken none.
  if (wasEverRight || wanted.length === 0) return;
  await table.sit();
  for (const text of wanted) if (!(await answer(table, question, text))) return;
}

async function learnAnswers(table: Table, question: Question): Promise<{ wanted: string[]; wasEverRight: boolean }> {
  const guess = question.entry.kind === 'fill' ? question.entry.value : question.entry.text;
  const wanted: string[] = [];
  const untried: string[] = [];
  let wasEverRight = false;
  await table.sit();
  for (let turn = 0, fruitless = 0; turn < MOST_TURNS && fruitless < MOST_FRUITLESS_TURNS; turn++) {
    const text = untried.shift() ?? guess;
    const steps = await answer(table, question, text);
    if (!steps) break;
    const others = comparedWith(text, steps);
    const news = others.filter((other) => !isSame(other, guess) && !wanted.includes(other));
    wasEverRight ||= text !== guess && others.some((other) => isSame(other, text));
    wanted.push(...news);
    untried.push(...(wanted.length === 1 && news.length === 1 ? news.flatMap(withNearMisses) : news));
    if (text === guess) fruitless = news.length > 0 ? 0 : fruitless + (wanted.length > 0 ? 1 : MOST_FRUITLESS_TURNS);
  }
  return { wanted, wasEverRight };
}

/** Undefined when there is nowhere left to answer. */
async function answer(table: Table, { entry, handIn }: Question, text: string): Promise<Step[] | undefined> {
  const isReady = (): boolean => entry.kind === 'type' || table.pieces.some(isUsable);
  if (!isReady()) await table.goOn();
  if (!isReady()) await table.act(waitFor(3000, 20));
  const typed = await table.act(entry.kind === 'fill' ? { ...entry, value: text } : { ...entry, text });
  if (!typed?.done) return undefined;
  const handedIn = handIn && (await table.act(handIn));
  return handedIn ? [typed, handedIn] : [typed];
}

function comparedWith(text: string, steps: Step[]): string[] {
  const isText = (side: string[]): boolean => side.length === 1 && isSame(side[0] || text, text);
  const others = notesOf(steps, 'compared').flatMap(({ sides: [left, right] }) =>
    isText(left) ? right : isText(right) ? left : [],
  );
  // Typing "undefined" would excuse that word wherever it shows.
  return [...new Set(others)].filter((other) => other.trim() && !BROKEN_WORD.test(other));
}

/** A secret number is missed on both sides first, for what the page says then. */
function withNearMisses(text: string): string[] {
  return /^\d+$/.test(text) && Number(text) > 1 ? [String(Number(text) + 1), String(Number(text) - 1), text] : [text];
}

function isSame(one: string, other: string): boolean {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}
