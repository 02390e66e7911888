// A part of the app that is played in turns: how to get there afresh, and how to go on to the next turn.
import { targetFor, waitFor, type Action } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import type { Screen, Step } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import { BEGINS, UNDOES } from '../../../language/words.js';
import type { Walker } from '../walker.js';

const GOES_ON = /\b(next|submit|check|continue|confirm)\b|다음|제출|확인|계속/i;
/** A game may show something first, and take no input meanwhile. */
const PAUSES_MS = [500, 900, 1700, 3000];

export interface Seat {
  screen: Screen;
  seed: number;
  route: Action[];
  /** The family of the controls that a turn is made with. */
  family: string;
}

export class Table {
  constructor(
    readonly walker: Walker,
    private readonly seat: Seat,
    private readonly budget: number,
  ) {}

  get isOpen(): boolean {
    return this.walker.spent < this.budget && !this.walker.driver.stranded;
  }

  /** All of the family that is on the screen, usable or not. */
  get pieces(): Control[] {
    return this.walker.driver.view.controls.filter(({ family }) => family === this.seat.family);
  }

  /** Starts over, with the same dice as before. */
  async sit(): Promise<void> {
    const { screen, seed, route } = this.seat;
    await this.walker.restart(screen, seed, route);
    const isBegun = route.some((action) => action.kind === 'click' && BEGINS.test(action.target.name));
    if (!isBegun) await this.press(BEGINS);
  }

  async act(action: Action): Promise<Step | undefined> {
    return this.isOpen ? (await this.walker.act(action)).step : undefined;
  }

  /** Clicks what `choose` picks. While the page is busy and `isTaken` says no, it waits and chooses anew. */
  async pick(choose: () => Control | undefined, isTaken: (step: Step) => boolean): Promise<Step | undefined> {
    for (let pauses = 0; ; pauses++) {
      const piece = choose();
      const step = piece && (await this.act({ kind: 'click', target: targetFor(piece) }));
      const pause = PAUSES_MS[pauses];
      if ((step && isTaken(step)) || !pause || !this.walker.driver.view.timers || !this.isOpen) return step;
      await this.act(waitFor(pause, 20));
    }
  }

  /** Presses Submit and then Next, as far as the page has them. */
  async goOn(): Promise<Step[]> {
    const first = await this.press(GOES_ON);
    const second = first?.changed ? await this.press(GOES_ON, first.control?.name) : undefined;
    return [first, second].filter((step) => step !== undefined);
  }

  private async press(words: RegExp, except?: string): Promise<Step | undefined> {
    const button = this.walker.driver.view.controls.find((control) => {
      const { kind, name, family } = control;
      const isNamed = words.test(name) && !UNDOES.test(name) && name !== except;
      return kind === 'button' && family !== this.seat.family && isUsable(control) && isNamed;
    });
    return button && this.act({ kind: 'click', target: targetFor(button) });
  }
}
