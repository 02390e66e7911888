// Tells what floats over a page for a while from what lies there for good.
import type { Flaw } from './sight.js';
import { maskNumbers } from './text.js';
import { SCREENS, type Trail } from './trail.js';

const shapes = new WeakMap<string[], string>();

/** A menu, a banner or a toast: on one device, the search has seen what it covers both with it and without it. */
export function comesAndGoes({ floater, subject }: Flaw, trails: readonly Trail[]): boolean {
  if (!floater?.texts.length) return false;
  const [covered, cover] = [shapeOf(subject.text), floater.texts.map(shapeOf)];
  return Object.keys(SCREENS).some((screen) => {
    const steps = trails.filter((trail) => trail.screen === screen).flatMap((trail) => trail.steps);
    const counts = [...new Map(steps.map(({ view }) => [view.texts, view])).values()].flatMap(({ texts, controls }) => {
      const all = shapes.get(texts) ?? flattened(texts.join(''));
      shapes.set(texts, all);
      const isThere = all.includes(covered) && (covered || controls.some(({ name }) => name === subject.element.name));
      return isThere || controls.some(({ field }) => field && covered && shapeOf(field.value) === covered)
        ? cover.filter((text) => all.includes(text)).length
        : [];
    });
    return Math.min(...counts) < Math.max(...counts) / 3;
  });
}

function shapeOf(text: string): string {
  return flattened(text).slice(0, 16);
}

function flattened(text: string): string {
  return maskNumbers(text).replace(/\s+/g, '').toLowerCase();
}
