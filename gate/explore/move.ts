// A move is one action, or a few that belong together, like filling in a form.
import type { Action } from '../record/action.js';
import type { Control } from '../record/view.js';

export interface Move {
  /** The same move in another state has the same id. */
  id: string;
  /** Moves of a family are likely to be worth about the same. */
  family: string;
  /** Moves of a sort are the same thing done to like controls, such as the rows of a list. */
  sort: string;
  /** It is the ordinary way to use a control. */
  isPlain?: boolean;
  /** How soon a user would try it; 1 for an ordinary button. */
  appeal: number;
  /** How many different ways there are to make it. Each counts as untried at first. */
  variants: number;
  actions(round: number): Action[];
  control?: Control;
}

export interface Circumstances {
  keys: string[];
  /** The keys were not read from the page's scripts, and few of them will do anything. */
  guessesKeys: boolean;
  /** How many frames a wait can afford on this page. */
  frames: number;
  /** Controls whose click has opened a dialog with a choice. */
  asks: ReadonlySet<string>;
  /** Buttons that went away as the field before them was filled in. That field is not theirs: it may be a search. */
  loners: ReadonlySet<string>;
  random: () => number;
}
