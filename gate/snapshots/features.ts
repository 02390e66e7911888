// What tells one screen from another. The kinds of a view do not, where two tabs have the same markup and other words.
import type { Lab } from '../experiment/lab.js';
import { markersIn } from '../record/markers.js';
import { pageOf } from '../record/routes.js';
import { hash, maskNumbers } from '../record/text.js';
import type { Step, Trail } from '../record/trail.js';

export class Features {
  /** Texts that a click brought up, and that neither chance nor the explorer wrote. */
  private readonly telling = new Set<string>();

  constructor(trails: readonly Trail[]) {
    const steps = trails.flatMap((trail) => trail.steps);
    const textsOf = (some: Step[]): string[] => some.flatMap(({ texts }) => texts.map(maskNumbers));
    const clicks = steps.filter(
      ({ action, dice, loaded }) => action.kind === 'click' && (loaded || dice === undefined),
    );
    for (const text of textsOf(clicks)) if (markersIn(text).length === 0 && /\p{L}/u.test(text)) this.telling.add(text);
  }

  /** The trail, with the features of each view as its `kinds`. */
  addTo(trail: Trail): Trail {
    const steps = trail.steps.map((step) => {
      const { view } = step;
      if (!view.url.startsWith('http')) return step;
      const texts = view.texts.map(maskNumbers).filter((text) => this.telling.has(text));
      const kinds = [...new Set([...view.kinds, ...[pageOf(view), ...texts].map((text) => hash(text))])];
      return { ...step, view: { ...view, kinds } };
    });
    return { ...trail, steps };
  }

  around(lab: Lab): Lab {
    return { replay: async (plan) => this.addTo(await lab.replay(plan)) };
  }
}
