// What tells one screen from another. The kinds of a view do not, where two tabs have the same markup and other words.
import type { Replaying } from '../experiment/lab.js';
import { gradesOf } from '../probe/kinds.js';
import type { Action } from '../record/action.js';
import { markersIn } from '../record/markers.js';
import { hash, maskNumbers } from '../record/text.js';
import type { Trail } from '../record/trail.js';
import type { View } from '../record/view.js';

export class Features {
  /** Texts that a click brought up within a document, and that neither chance nor the explorer wrote. */
  private readonly telling: Set<string>;
  /** Kinds that only scrolling brought up. A picture has the whole page, so they make no other screen. */
  private readonly revealed: Set<number>;
  private readonly known = new WeakMap<View, View>();

  constructor(trails: readonly Trail[]) {
    const clicks = trails
      .flatMap(({ steps }) => steps)
      .filter(({ action, loaded, texts }) => action.kind === 'click' && !loaded && texts.length > 0)
      .map(({ control, dice, texts }) => ({ key: control?.key, dice, texts: new Set(texts.map(maskNumbers)) }));
    // An animation may roll the dice during any click. What a control shows at each use is not chance.
    const sure = clicks.flatMap(({ key, dice, texts }) => {
      const uses = dice === undefined ? [] : clicks.filter((other) => other.key === key);
      return [...texts].filter((text) => uses.every((use) => use.texts.has(text)));
    });
    this.telling = new Set(sure.filter((text) => /\p{L}/u.test(text) && markersIn(text).length === 0));

    const [scrolled, otherwise] = [new Set<number>(), new Set<number>()];
    for (const { steps } of trails) {
      const actions = steps.map(({ action }) => action);
      for (const [at, { view }] of steps.entries()) {
        const before = new Set(steps[at - 1]?.view.kinds);
        for (const kind of view.kinds)
          if (!before.has(kind)) (isScrolling(actions, at) ? scrolled : otherwise).add(kind);
      }
    }
    this.revealed = new Set([...scrolled].filter((kind) => !otherwise.has(kind)));
  }

  /** The trail, with the features of each view as its `kinds`. */
  addTo(trail: Trail): Trail {
    return { ...trail, steps: trail.steps.map((step) => ({ ...step, view: this.describe(step.view) })) };
  }

  around(lab: Replaying): Replaying {
    return { replay: async (plan) => this.addTo(await lab.replay(plan)) };
  }

  private describe(view: View): View {
    const known = this.known.get(view);
    if (known || !view.url.startsWith('http')) return known ?? view;
    // A longer text or a fuller list is the same screen.
    const grades = new Set(view.kinds.flatMap(gradesOf));
    const texts = view.texts.map(maskNumbers).filter((text) => this.telling.has(text));
    const features = [
      ...view.kinds.filter((kind) => !grades.has(kind) && !this.revealed.has(kind)),
      ...[addressOf(view), ...texts].map((text) => hash(text)),
    ];
    const described = { ...view, kinds: [...new Set(features)] };
    this.known.set(view, described);
    return described;
  }
}

/** A scroll, or the wait for what it brings up. */
function isScrolling(actions: readonly Action[], at: number): boolean {
  return actions[at]?.kind === 'scroll' || (actions[at]?.kind === 'wait' && actions[at - 1]?.kind === 'scroll');
}

/** Without the host, whose port may change, an anchor, or a query that holds what was typed. */
function addressOf({ url }: View): string {
  const { pathname, searchParams, hash: fragment } = new URL(url);
  const query = [...searchParams].join();
  const route = fragment.startsWith('#/') ? fragment : '';
  return maskNumbers(pathname.replace(/index\.html$/, '') + (markersIn(query).length > 0 ? '' : query) + route);
}
