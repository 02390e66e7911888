// Plays a quiz or a board again and again with the same dice, keeping the right choices, until a round has no wrong one.
import { isUsable } from '../../record/controls.js';
import type { Scripts } from '../../source/scripts.js';
import { talliesIn } from '../../source/tallies.js';
import { notesOf, type Step } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import type { Table } from './table.js';
import { Lessons, type Turn } from './turns.js';

const MOST_TURNS = 30;
const MOST_IDLE_TURNS = 2;
/** So many actions without getting further, and the game is given up. */
const PATIENCE = 80;
const PENALTY = /wrong|miss|mistake|error|fail|incorrect|strike|lives|life|loss/i;
const SETBACK = /\b(wrong|incorrect|game over|lost|lose|wins|won)\b|틀렸|오답|실패|게임 ?(오버|종료)|승리/i;

export async function playChoices(table: Table): Promise<void> {
  const rounds: Turn[][] = [];
  let lessons = new Lessons(rounds);
  for (let limit = table.walker.spent + PATIENCE; table.walker.spent < limit && table.isOpen;) {
    const round = await playRound(table, lessons);
    const { longest } = lessons;
    rounds.push(round);
    lessons = new Lessons(rounds);
    if (round.every((turn) => lessons.isRight(turn)) || lessons.leadsNowhere([])) return;
    // Once a game is won its pieces take no notice. If others took none the last time too, that is the end.
    const played = round.filter(({ idle }) => !idle);
    if (played.length > 1 && played.length === longest && played.every((turn) => lessons.isRight(turn))) return;
    if (lessons.longest > longest) limit = table.walker.spent + PATIENCE;
  }
}

async function playRound(table: Table, lessons: Lessons): Promise<Turn[]> {
  const { scripts } = table.walker.driver.options.code;
  const round: Turn[] = [];
  const isOver = (): boolean =>
    round.length >= MOST_TURNS ||
    (round.length >= MOST_IDLE_TURNS && round.slice(-MOST_IDLE_TURNS).every(({ idle }) => idle));
  await table.sit();
  while (!isOver()) {
    let offered: Control[] = [];
    const taken = round.map(({ option }) => option);
    const choose = (): Control | undefined => {
      offered = table.pieces.filter(isUsable);
      const oddity = table.walker.driver.view.timers ? oddOneIn(offered) : undefined;
      const rankOf = (piece: Control): number => lessons.rank(taken, idOf(piece)) + (piece === oddity ? MOST_TURNS : 0);
      return offered.toSorted(
        (a, b) => rankOf(b) - rankOf(a) || a.name.localeCompare(b.name, 'en', { numeric: true }),
      )[0];
    };
    const step = await table.pick(choose, (one) => !isIdle([one], scripts));
    if (!step?.control) break;
    const steps = [step, ...(await table.goOn())];
    round.push({ option: idOf(step.control), offered: offered.map(idOf), ...outcomeOf(steps, scripts) });
  }
  return round;
}

/** The only one that looks unlike the rest, as a mole does among holes. */
function oddOneIn(pieces: Control[]): Control | undefined {
  const odd = pieces.filter((piece) => pieces.every((other) => other === piece || other.dress !== piece.dress));
  return pieces.length > 3 && odd.length === 1 ? odd[0] : undefined;
}

function idOf({ key, place }: Control): string {
  return `${key} ${place}`;
}

function outcomeOf(steps: Step[], scripts: Scripts): Omit<Turn, 'option' | 'offered'> {
  const ran = steps.flatMap((step) => step.ran ?? []);
  const gainsIn = (functions: typeof ran): string[] =>
    talliesIn(functions, scripts).flatMap(({ name, goesUp }) => (goesUp && !PENALTY.test(name) ? name : []));
  const said = [...steps.flatMap(({ texts }) => texts), ...notesOf(steps, 'dialog').map(({ text }) => text)];
  return {
    idle: isIdle(steps, scripts),
    costly:
      talliesIn(ran, scripts).some(({ name }) => PENALTY.test(name)) ||
      said.some((text) => text.length < 60 && SETBACK.test(text)),
    raised: gainsIn(ran),
    raisable: gainsIn(ran.map((one) => ({ ...one, skipped: [] }))),
  };
}

function isIdle(steps: Step[], scripts: Scripts): boolean {
  return steps.every(({ changed, ran = [] }) => !changed && talliesIn(ran, scripts).length === 0);
}
