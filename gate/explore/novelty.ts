// How new a step was. This is what the search is after.
import { isUsable } from '../record/controls.js';
import { once } from '../record/once.js';
import { hash, maskNumbers } from '../record/text.js';
import type { Screen, Step } from '../record/trail.js';
import type { Control, View } from '../record/view.js';

/** From something never seen, through a step onward in a quiz or a game, down to nothing at all. */
export const GAIN = { discovery: 1, progress: 0.9, newText: 0.5, newLook: 0.15, none: 0 } as const;

/** An endless game goes onward for ever. After so many steps on one screen, that is nothing new. */
const MOST_PROGRESS = 40;
const COUNTS_PROGRESS =
  /(?:level|question|step|round|stage|page|wave|\bq|레벨|문제|문항|라운드)\W{0,3}(\d+)|(\d+)\s*(?:\/|of\b|단계|번째)/i;

export class Novelty {
  readonly states = new Set<number>();
  private readonly seen = new Set<string | number>();
  private readonly furthest = new Map<string, number>();
  private readonly progress = { phone: 0, desktop: 0 };

  /** Takes in what a step showed. `from` is the view before it. */
  gainOf(step: Step, from: View | undefined, screen: Screen): number {
    const { view, texts, newCode, changed, done } = step;
    if (!done) return GAIN.none;
    const isNewState = !this.states.has(stateOf(view));
    this.states.add(stateOf(view));
    const usable = view.controls.filter(isUsable);
    const newSort = this.meet(usable.map(({ family }) => `${screen} ${family}`));
    const words = [...texts, ...usable.map(({ key }) => key)];
    const newText = this.meet(words.map((text) => hash(screen + maskNumbers(text))));
    const newLook = this.meet([view.look]);
    const wentOn = this.countsFurther(texts) || (isNewState && newText && from !== undefined && replaces(from, view));

    if (newCode > 0 || newSort) return GAIN.discovery;
    if (wentOn && this.progress[screen]++ < MOST_PROGRESS) return GAIN.progress;
    // A page that changes by itself would make every step look new.
    if (!changed && step.action.kind !== 'wait') return GAIN.none;
    return newText ? GAIN.newText : newLook ? GAIN.newLook : GAIN.none;
  }

  /** Whether a text such as "Question 4 of 10" has come one further than ever. */
  private countsFurther(texts: readonly string[]): boolean {
    let isFurther = false;
    for (const text of texts) {
      const match = COUNTS_PROGRESS.exec(text);
      if (!match) continue;
      const [pattern, count] = [maskNumbers(match[0]), Number(match[1] ?? match[2])];
      const before = this.furthest.get(pattern);
      isFurther ||= before !== undefined && count === before + 1;
      this.furthest.set(pattern, Math.max(before ?? 0, count));
    }
    return isFurther;
  }

  private meet(things: (string | number)[]): boolean {
    const before = this.seen.size;
    for (const thing of things) this.seen.add(thing);
    return this.seen.size > before;
  }
}

/** The next question takes the place of the last one's answers. A list that grows only adds controls. */
function replaces(from: View, to: View): boolean {
  const keys = new Set(to.controls.map(({ key }) => maskNumbers(key)));
  const gone = from.controls.filter(({ key }) => !keys.has(maskNumbers(key)));
  return gone.length >= 2 && gone.length * 3 >= from.controls.length;
}

/** Two views are one state if they offer the same controls, numbers aside. */
export function stateOf({ controls }: View): number {
  return stateOfControls(controls);
}

const stateOfControls = once((controls: Control[]): number =>
  hash([...new Set(controls.filter(isUsable).map(({ key }) => maskNumbers(key)))].join()),
);
