// A small file can unfold into a huge run, so its size is worked out before it is unfolded.
import type * as Gherkin from '@cucumber/messages';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { faultAt } from './faults.js';

export const MOST_SCENARIOS = 20_000;
const LONGEST_STEP = 5000;
const MOST_COLUMNS = 100;
const MOST_STEPS = 200_000;
const MOST_CHARACTERS = 20_000_000;
const shown = (count: number) => count.toLocaleString('en');

export function requireShortStep(text: string, file: string, line: number): void {
  if (text.length <= LONGEST_STEP) return;
  const remedy = say.gherkin.useDocString;
  throw faultAt(file, line, say.gherkin.stepTooLong(shown(LONGEST_STEP)), remedy);
}

/** `background` is every step that may be put in front of a scenario. */
export function requireBoundedSize(scenarios: Gherkin.Scenario[], background: Gherkin.Step[], file: string): void {
  for (const { text, location } of [...background, ...scenarios.flatMap(({ steps }) => steps)])
    requireShortStep(text, file, location.line);
  const total = { scenarios: 0, steps: 0, characters: 0 };
  const inFront = background.map(wordsOf).join('').length;
  for (const { name, steps, examples, location } of scenarios) {
    const refuse = (what: Text) => faultAt(file, location.line, say.gherkin.fileTooLarge(what), say.gherkin.splitTable);
    const rows = Math.max(1, examples.flatMap(({ tableBody }) => tableBody).length);
    if ((total.scenarios += rows) > MOST_SCENARIOS) throw refuse(say.gherkin.scenarioCount(shown(MOST_SCENARIOS)));
    if ((total.steps += rows * (background.length + steps.length)) > MOST_STEPS)
      throw refuse(say.gherkin.stepCount(shown(MOST_STEPS)));
    const words = name + steps.map(wordsOf).join('');
    total.characters += rows * (inFront + words.length);
    const uses = usesIn(words);
    for (const table of examples) total.characters += charactersFrom(table, uses, file);
    if (total.characters > MOST_CHARACTERS) throw refuse(say.gherkin.characterCount(shown(MOST_CHARACTERS)));
  }
}

function wordsOf({ text, docString, dataTable }: Gherkin.Step): string {
  const cells = dataTable?.rows.flatMap((row) => row.cells.map(({ value }) => `${value}|`)) ?? [];
  return text + (docString?.content ?? '') + cells.join('');
}

/** What a table fills in. Gherkin fills column after column, so a cell may name a later column. */
function charactersFrom(
  { tableHeader, tableBody, location }: Gherkin.Examples,
  uses: Map<string, number>,
  file: string,
) {
  const columns = tableHeader?.cells.map(({ value }) => `<${value}>`) ?? [];
  if (columns.length > MOST_COLUMNS)
    throw faultAt(file, location.line, say.gherkin.tooManyColumns(MOST_COLUMNS), say.gherkin.dropColumns);
  let characters = 0;
  for (const { cells } of tableBody) {
    const more = new Map<string, number>();
    for (const [index, column] of columns.entries()) {
      const [value, times] = [cells[index]?.value ?? '', (uses.get(column) ?? 0) + (more.get(column) ?? 0)];
      characters += times * value.length;
      for (const [inner, count] of usesIn(value)) more.set(inner, (more.get(inner) ?? 0) + times * count);
    }
  }
  return characters;
}

function usesIn(text: string): Map<string, number> {
  const uses = new Map<string, number>();
  for (const [name] of text.matchAll(/<[^<>]*>/g)) uses.set(name, (uses.get(name) ?? 0) + 1);
  return uses;
}
