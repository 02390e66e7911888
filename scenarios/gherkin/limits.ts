// A small file can unfold into a huge run, so its size is worked out before it is unfolded.
import type * as Gherkin from '@cucumber/messages';
import type { Text } from '../../language/text.js';
import { faultAt } from './faults.js';

export const MOST_SCENARIOS = 20_000;
const LONGEST_STEP = 5000;
const MOST_COLUMNS = 100;
const MOST_STEPS = 200_000;
const MOST_CHARACTERS = 20_000_000;

const SPLIT = {
  en: 'Split the table over several files, and run a part of them at a time.',
  ko: '표를 여러 파일로 나눠서 실행하세요.',
};
const shown = (count: number) => count.toLocaleString('en');

export function requireShortStep(text: string, file: string, line: number): void {
  if (text.length <= LONGEST_STEP) return;
  const remedy = {
    en: 'Put long text into a doc string below the step.',
    ko: '긴 글은 단계 아래의 doc string에 넣으세요.',
  };
  throw faultAt(
    file,
    line,
    {
      en: `This step is longer than ${shown(LONGEST_STEP)} characters.`,
      ko: `이 단계는 ${shown(LONGEST_STEP)}자를 넘습니다.`,
    },
    remedy,
  );
}

/** `background` is every step that may be put in front of a scenario. */
export function requireBoundedSize(scenarios: Gherkin.Scenario[], background: Gherkin.Step[], file: string): void {
  for (const { text, location } of [...background, ...scenarios.flatMap(({ steps }) => steps)])
    requireShortStep(text, file, location.line);
  const total = { scenarios: 0, steps: 0, characters: 0 };
  const inFront = background.map(wordsOf).join('').length;
  for (const { name, steps, examples, location } of scenarios) {
    const refuse = (what: Text) =>
      faultAt(
        file,
        location.line,
        {
          en: `With this one, the file has more than ${what.en}.`,
          ko: `이 시나리오까지 합치면 파일이 한도(${what.ko})를 넘습니다.`,
        },
        SPLIT,
      );
    const rows = Math.max(1, examples.flatMap(({ tableBody }) => tableBody).length);
    if ((total.scenarios += rows) > MOST_SCENARIOS)
      throw refuse({ en: `${shown(MOST_SCENARIOS)} scenarios`, ko: `시나리오 ${shown(MOST_SCENARIOS)}개` });
    if ((total.steps += rows * (background.length + steps.length)) > MOST_STEPS)
      throw refuse({ en: `${shown(MOST_STEPS)} steps`, ko: `단계 ${shown(MOST_STEPS)}개` });
    const words = name + steps.map(wordsOf).join('');
    total.characters += rows * (inFront + words.length);
    const uses = usesIn(words);
    for (const table of examples) total.characters += charactersFrom(table, uses, file);
    if (total.characters > MOST_CHARACTERS)
      throw refuse({ en: `${shown(MOST_CHARACTERS)} characters of steps`, ko: `단계 ${shown(MOST_CHARACTERS)}자` });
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
    throw faultAt(
      file,
      location.line,
      { en: `This table has more than ${MOST_COLUMNS} columns.`, ko: `이 표는 열이 ${MOST_COLUMNS}개를 넘습니다.` },
      { en: 'Leave some out.', ko: '열을 줄이세요.' },
    );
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
