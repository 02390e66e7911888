// Tells the parts of a screen that only show what is chosen from those that follow from the choice.
import type { Action } from '../../record/action.js';
import { isTickable } from '../../record/controls.js';
import { maskNumbers } from '../../record/text.js';
import type { Step } from '../../record/trail.js';
import type { Control } from '../../record/view.js';
import { differences, factsOf, isStoring } from '../compare.js';

/** An option may have an icon and a caption. What holds more is a part of the page. */
const MOST_INNER_PARTS = 3;

/** Both runs are surveyed. They differ in the chooser's own value, mark and readout, and in nothing else. */
export function differOnlyInChoice(
  used: readonly Step[],
  unused: readonly Step[],
  chooser: Control,
  isChoice: (action: Action) => boolean,
): boolean {
  const own = { places: new Set<string>(), facts: new Set<string>(), options: new Set<string | undefined>() };
  const agree = (step: Step, twin: Step): boolean => {
    const places = outermostDifferences(step, twin, own.places);
    // A press that is left out sets no timers.
    const outputsOf = (one: Step): string =>
      `outputs ${twin.action.dry ?? one.outputs} ${JSON.stringify(one.downloads)}`;
    const facts = differences([step], [twin], (one) => [...factsOf(one), outputsOf(one)]).filter(
      (fact) => !isStoring(fact),
    );
    if (isChoice(step.action) && step.done) {
      own.options.add(step.control?.key);
      for (const place of places) own.places.add(place);
      for (const fact of facts)
        if (fact.startsWith('value') || isReadout(fact, [step, twin], chooser)) own.facts.add(fact);
    }
    // The parts tell more closely how things are styled and drawn.
    return (
      places.every((place) => own.places.has(place)) &&
      facts.every((fact) => own.facts.has(fact) || /^(paint|drawing)/.test(fact))
    );
  };
  if (used.length !== unused.length || !used.every((step, at) => agree(step, unused[at] as Step))) return false;

  const places = Object.keys(used[0]?.parts ?? {});
  const sizes = [...own.places].map((outer) => places.filter((place) => place.startsWith(`${outer}/`)).length);
  if (sizes.some((size) => size > MOST_INNER_PARTS)) return false;
  const readouts = new Set([...own.facts].filter((fact) => fact.startsWith('text')).map(maskNumbers));
  // A field has no parts inside it. Only a label that holds its readout may.
  const wrappers = sizes.filter(Boolean).length;
  if (chooser.field) return readouts.size <= 1 && own.places.size <= 1 + readouts.size && wrappers <= readouts.size;
  // The option that has lost the mark, or the knob of a switch, stands beside the others.
  const parentsAt = (up: RegExp): number => new Set([...own.places].map((place) => place.replace(up, ''))).size;
  const parents = parentsAt(/\/\d+$/);
  // A radio button may lie within its label.
  const isLabelled = chooser.role === 'radio' && parents > 1 && parentsAt(/(\/\d+){2}$/) === 1;
  const marks = isLabelled ? parents : own.places.size;
  return (isLabelled || parents <= 1) && marks <= (isTickable(chooser) ? 2 : own.options.size + 1);
}

/** The places of the elements that look different, apart from those that lie within another, or within a `known` one. */
function outermostDifferences(
  { parts: mine = {} }: Step,
  { parts: theirs = {} }: Step,
  known: ReadonlySet<string>,
): string[] {
  const places = Object.keys({ ...mine, ...theirs }).filter((place) => mine[place] !== theirs[place]);
  const outers = [...known, ...places];
  return places.filter((place) => !outers.some((outer) => place.startsWith(`${outer}/`)));
}

/** A text whose only number is the slider's value, in one run or the other. */
function isReadout(fact: string, steps: readonly Step[], { key, kind }: Control): boolean {
  const values = steps.map(({ view }) => Number(view.controls.find((one) => one.key === key)?.field?.value));
  const [number, second] = fact.match(/-?[\d.]*\d/g) ?? [];
  return kind === 'slider' && /^(text|appeared)/.test(fact) && !second && values.includes(Number(number));
}
