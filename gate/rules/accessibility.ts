import { eachStep, type Rule } from './shared/rule.js';

export default {
  name: 'accessibility',
  level: 'warning',
  rank: 260,
  docs: {
    when: 'axe-core finds a WCAG 2 A or AA violation on the first screen',
    example: 'a picture with no `alt`',
  },
  inspect: (trail) =>
    eachStep(trail, (step) =>
      (step.accessibility ?? []).flatMap(({ id, help, elements }) =>
        elements.map((element) => {
          const said = `${help}: ${element.path.at(-1)} (axe-core, ${id}).`;
          return { id, element, message: { en: said, ko: `접근성 기준에 어긋납니다. ${said}` } };
        }),
      ),
    ),
} satisfies Rule;
