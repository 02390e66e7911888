// Wandering loses games. This finds those that the search came across, and plays them to win.
import { comparisonsIn } from '../../source/comparisons.js';
import type { Scripts } from '../../source/scripts.js';
import { routeOf, type RanFunction, type Screen, type Step, type Trail } from '../../record/trail.js';
import type { Walker } from '../walker.js';
import { playAnswers } from './answers.js';
import { playChoices } from './choices.js';
import { playPairs } from './pairs.js';
import { Table, type Seat } from './table.js';

const MOST_GAMES = 3;
const MOST_OWN_FUNCTIONS = 30;
const LONGEST_ROUTE = 25;
const CARDS = { fewest: 6, most: 40 };
const KEEPS_SCORE = /score|correct|wrong|streak|lives|game.?over|\bwin(?!dow)|점수|정답|오답/i;

interface Game {
  seat: Seat;
  /** The page answered the move that this was seen at, so the route is one on which the game is running. */
  isRunning: boolean;
  play: (table: Table) => Promise<void>;
}

export class Player {
  private readonly played = new Set<string>();

  /** `actions` is for all the games of a page together. */
  constructor(private actions: number) {}

  async run(walker: Walker, screen: Screen): Promise<void> {
    const { scripts, isCostly } = walker.driver.options.code;
    // Play follows what a handler counts and compares, and in a framework that is the framework's own business.
    if (isCostly) return;
    const games = walker.trails
      .filter((trail) => trail.screen === screen)
      .flatMap((trail) => gamesIn(trail, scripts))
      .sort((a, b) => Number(b.isRunning) - Number(a.isRunning) || a.seat.route.length - b.seat.route.length);
    const budget = walker.spent + this.actions;
    for (const { seat, play } of games) {
      if (this.played.has(seat.family) || this.played.size >= MOST_GAMES || walker.spent >= budget) continue;
      this.played.add(seat.family);
      await play(new Table(walker, seat, budget));
    }
    this.actions = budget - walker.spent;
  }
}

function gamesIn({ screen, seed, steps }: Trail, scripts: Scripts): Game[] {
  const found = new Set<string>();
  return steps.flatMap((step, index): Game[] => {
    const family = step.control?.family ?? step.action.kind;
    if (!step.done || found.has(family)) return [];
    const play = answersAt(steps, index, scripts) ?? boardAt(steps, index, scripts);
    const route = play ? routeOf(steps.slice(0, index).filter(({ control }) => control?.family !== family)) : [];
    if (!play || route.length > LONGEST_ROUTE) return [];
    if (step.changed) found.add(family);
    return [{ seat: { screen, seed, route, family }, isRunning: step.changed, play }];
  });
}

function answersAt(steps: readonly Step[], index: number, scripts: Scripts): Game['play'] | undefined {
  const [step, next] = steps.slice(index, index + 2);
  const entry = step?.action;
  if (!step || (entry?.kind !== 'type' && (entry?.kind !== 'fill' || !entry.value || step.control?.kind !== 'text')))
    return undefined;
  // A form with many fields is no riddle.
  if (step.view.controls.filter(({ kind }) => kind === 'text').length > 2) return undefined;
  // An entry is not counted by itself if it was made together with what hands it in.
  const handIn = step.ran ? undefined : next;
  // What also runs for other controls is a framework's, and its words are no answers.
  const idOf = ({ script, start }: RanFunction): string => `${script} ${start}`;
  const isUnrelated = ({ control, action }: Step): boolean =>
    action.kind === 'click' && control?.key !== handIn?.control?.key && control?.form === undefined;
  const elsewhere = new Set(steps.filter(isUnrelated).flatMap(({ ran = [] }) => ran.map(idOf)));
  const own = (handIn ?? step).ran?.filter((one) => !elsewhere.has(idOf(one))) ?? [];
  const comparisons = own.length > MOST_OWN_FUNCTIONS ? [] : comparisonsIn(own, scripts);
  if (comparisons.length === 0) return undefined;
  return (table) => playAnswers(table, { entry, handIn: handIn?.action, comparisons });
}

function boardAt(steps: readonly Step[], index: number, scripts: Scripts): Game['play'] | undefined {
  const { action, control, changed } = steps[index] ?? {};
  if (action?.kind !== 'click' || !control || !/^(button|box|toggle)$/.test(control.kind)) return undefined;
  const count = steps[index - 1]?.view.controls.filter(({ family }) => family === control.family).length ?? 0;
  if (count < 2) return undefined;
  // An answer that is only ticked is judged by a button, whose code was counted at its first use.
  const code = (control.kind === 'toggle' ? steps : steps.slice(index, index + 1))
    .flatMap(({ ran = [] }) =>
      (ran.length > MOST_OWN_FUNCTIONS ? [] : ran).map(({ script, start, end }) =>
        scripts.get(script)?.slice(start, end),
      ),
    )
    .join();
  const isDeck = count >= CARDS.fewest && count <= CARDS.most && count % 2 === 0;
  const source = [...scripts.values()];
  if (
    changed &&
    isDeck &&
    /flip|card|reveal|open/i.test(code) &&
    source.some((text) => /match(?!\(|es\(|All|Media)|pair|found/i.test(text))
  )
    return playPairs;
  return KEEPS_SCORE.test(code) ? playChoices : undefined;
}
