import { eachStep, type Check } from './check.js';

export const accessibility: Check = (trail) =>
  eachStep(trail, (step) =>
    (step.accessibility ?? []).flatMap(({ id, help, elements }) =>
      elements.map((element) => ({
        rule: 'accessibility',
        id,
        element,
        message: `${help}: ${element.path.at(-1)} (axe-core, ${id}).`,
      })),
    ),
  );
