import type { Exploration } from '../record/trail.js';

/** For what many experiments ask of one finished exploration. */
export function oncePerExploration<Value extends object>(
  compute: (exploration: Exploration) => Value,
): (exploration: Exploration) => Value {
  const known = new WeakMap<Exploration, Value>();
  return (exploration) => {
    let value = known.get(exploration);
    if (!value) known.set(exploration, (value = compute(exploration)));
    return value;
  };
}
