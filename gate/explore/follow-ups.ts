// What a stubborn user does straight after a move: the same again, or the other half of it.
import { targetFor, type Action } from '../record/action.js';
import { BOARD, isUsable, peersOf } from '../record/controls.js';
import { markersIn } from '../record/markers.js';
import { arrivalOf, findUsable, moveAt } from '../record/routes.js';
import { maskNumbers } from '../record/text.js';
import type { Step } from '../record/trail.js';
import type { View } from '../record/view.js';
import type { AppMap } from './app-map.js';
import { withoutOptional } from './forms.js';
import type { Move } from './move.js';
import type { Walker } from './walker.js';

/** A click that counts something up is repeated so often, and for longer while a control waits to be unlocked. */
const REPEATS = { plain: 11, locked: 60, drag: 2 };
const MOST_SECOND_HALVES = 20;
const MOST_CANVAS_BUTTONS = 6;

export class FollowUps {
  private readonly done = new Set<string>();
  private secondHalves = 0;
  private canvasButtons = 0;
  private budget = 0;

  /** `look` has the search take in the present view, and returns the moves in it. */
  constructor(
    private readonly walker: Walker,
    private readonly map: AppMap,
    private readonly look: () => Move[],
  ) {}

  /** `steps` are those of the move, and `from` is the view before them. Returns whether it did anything. */
  async after(move: Move, from: View, steps: readonly Step[], budget: number): Promise<boolean> {
    const last = steps.at(-1);
    const { actions } = this.walker.driver;
    this.budget = budget;
    if (!last?.done) return false;
    if (steps.length > 1)
      await (findUsable(last.view, move.control?.key) ? this.pileUp(move, from) : this.reopen(move));
    else if (!last.changed) await this.insist(move, last);
    else if (!(await this.complete(from, last))) await this.repeat(move, last);
    return this.walker.driver.actions > actions;
  }

  /** A piece that is picked up lights the squares to which it may go. */
  private async complete(from: View, { action, control, view }: Step): Promise<boolean> {
    if (action.kind !== 'click' || !control || this.secondHalves >= MOST_SECOND_HALVES) return false;
    const [before, now] = [peersOf(control, from), peersOf(control, view)];
    if (now.length < BOARD * 2 || now.length !== before.length) return false;
    const wasPlain = (place: number): boolean => now.some(({ dress }) => dress === before[place]?.dress);
    const lit = now.filter(({ place, dress }) => place !== control.place && dress !== before[place]?.dress);
    const square = lit.findLast(
      (one) => isUsable(one) && !before.some(({ dress }) => dress === one.dress) && wasPlain(one.place),
    );
    if (!square || lit.length > now.length / 2) return false;
    this.secondHalves++;
    return (await this.act({ kind: 'click', target: targetFor(square) })) !== undefined;
  }

  /** A form that adds to a list is used until the list is long. */
  private async pileUp(move: Move, from: View): Promise<void> {
    const { driver } = this.walker;
    const hasGrown = (before: View): boolean => driver.view.controls.length > before.controls.length;
    const isListed = markersIn(driver.view.texts.join()).some(
      (marker) => !markersIn(from.texts.join()).includes(marker),
    );
    if (!isListed || !hasGrown(from) || !this.isFirst('pile')) return;
    for (let count = 0; count < REPEATS.plain; count++) {
      const before = driver.view;
      // Every fourth way to fill in a form gives its empty fields a value.
      const actions = this.anew(move)?.actions(count * 4) ?? [];
      for (const action of count === 0 ? withoutOptional(actions, before) : actions) await this.act(action);
      if (!hasGrown(before)) return;
    }
  }

  /** A form that closes as it is handed in is handed in once more, without what is optional. It may work only once. */
  private async reopen(move: Move): Promise<void> {
    const { steps } = this.walker.driver.trail;
    const opener = move.control && steps[arrivalOf(move.control, steps.slice(0, -1))];
    const isClosed = opener?.control?.kind === 'button' && findUsable(this.walker.driver.view, opener.control.key);
    if (!move.id.startsWith('submit') || !isClosed || !this.isFirst(`reopen ${move.sort}`)) return;
    const entries = withoutOptional(moveAt(steps, steps.length - 1), (steps.at(-2) as Step).view);
    for (const action of [opener.action, ...entries]) await this.act(action);
  }

  /** An egg cracks only after several taps, and on a canvas no tap shows. */
  private async insist(move: Move, { action, view, control }: Step): Promise<void> {
    const isSurface = control?.kind === 'surface' && (control.role !== 'page' || view.hasOpaqueParts);
    const isCentral = control?.wiring === 'own' && control.kind !== 'link' && (isSurface || view.controls.length <= 3);
    const isDrag = action.kind === 'drag' && isSurface && this.map.triesOf(move) <= 4;
    const times = action.kind === 'click' && !move.id.startsWith('label') ? REPEATS.plain : isDrag ? REPEATS.drag : 0;
    const attempt = `${move.id} ${action.kind === 'drag' ? action.to.join() : ''}`;
    // Such as Remove, which may fail once nothing is left to be drawn.
    const isForCanvas = view.hasOpaqueParts && control?.kind === 'button' && control.wiring === 'own';
    if (!(isCentral || isForCanvas) || !times || !this.isFirst(attempt)) return;
    if (!isCentral && ++this.canvasButtons > MOST_CANVAS_BUTTONS) return;
    for (let count = 0; count < times; count++) {
      if ((await this.act(this.again(move, action)))?.changed !== false) break;
    }
  }

  /** Goes on with a click or a key for as long as it leads to a look that it has not had. */
  private async repeat(move: Move, { action, view, texts }: Step): Promise<void> {
    const sort = maskNumbers(move.id);
    const isRepeatable = (action.kind === 'click' || action.kind === 'press') && move.appeal >= 0.6;
    if (!isRepeatable || this.map.triesOf(move) < 2 || !this.isFirst(sort)) return;
    const isLocked = view.controls.some(({ disabled }) => disabled) || this.map.hasSilentButton(this.look());
    const looks = new Set([view.look]);
    const times =
      this.walker.driver.options.code.isCostly && !/\d/.test(texts.join())
        ? REPEATS.drag
        : isLocked
          ? REPEATS.locked
          : REPEATS.plain;
    while (looks.size <= times) {
      const step = await this.act(this.again(move, action));
      if (!step?.changed || looks.has(step.view.look)) break;
      looks.add(step.view.look);
      if (offerOf(step.view) === offerOf(view)) continue;
      // It has unlocked one thing, and may unlock the next.
      if (isLocked && looks.size > 3) this.done.delete(sort);
      break;
    }
    if (looks.size > 3) this.map.reconsiderSilent();
  }

  /** A shape on a canvas is somewhere else once it has been hit. */
  private again(move: Move, action: Action): Action {
    return (move.id.startsWith('shape') ? this.anew(move)?.actions(0)[0] : undefined) ?? action;
  }

  private anew({ id }: Move): Move | undefined {
    return this.look().find((move) => move.id === id);
  }

  private async act(action: Action): Promise<Step | undefined> {
    return this.walker.spent < this.budget ? (await this.walker.act(action, 'passing')).step : undefined;
  }

  private isFirst(sort: string): boolean {
    return !this.done.has(sort) && this.done.add(sort).has(sort);
  }
}

function offerOf({ controls }: View): string {
  return [...new Set(controls.filter(({ disabled }) => !disabled).map(({ key }) => maskNumbers(key)))].join();
}
