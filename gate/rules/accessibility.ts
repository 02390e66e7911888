import { wordsOfRule } from '../../language/say.js';
import { eachStep, type Rule } from './shared/rule.js';

const words = wordsOfRule('accessibility', {
  en: { violation: (said: string) => said },
  ko: { violation: (said) => `접근성 기준에 어긋납니다. ${said}` },
});

export default {
  name: 'accessibility',
  level: 'warning',
  rank: 260,
  docs: { when: 'axe-core finds a WCAG 2 A or AA violation on the first screen', example: 'a picture with no `alt`' },
  inspect: (trail) =>
    eachStep(trail, (step) =>
      (step.accessibility ?? []).flatMap(({ id, help, elements }) =>
        elements.map((element) => {
          const said = `${help}: ${element.path.at(-1)} (axe-core, ${id}).`;
          return { id, element, message: words.violation(said) };
        }),
      ),
    ),
} satisfies Rule;
