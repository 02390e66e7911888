import { wordsOfRule } from '../../language/say.js';
import { allSteps } from '../record/trail.js';
import { eachStep, type Rule } from './shared/rule.js';

const words = wordsOfRule('font', {
  en: {
    notLoaded: (family: string) => `The web font "${family}" does not load, so its text falls back to another.`,
    hostBlocked: 'its host was blocked',
  },
  ko: {
    notLoaded: (family) => `"${family}" 웹 글꼴을 불러오지 못해 다른 글꼴로 표시됩니다.`,
    hostBlocked: '글꼴의 호스트가 차단되었습니다',
  },
});

export default {
  name: 'font',
  level: 'error',
  rank: 120,
  docs: {
    when: 'a declared web font does not load, and text needs it',
    example: '`@font-face` with a wrong path',
    spares: 'a system font stack; a font from a blocked host',
  },
  inspect(trail, exploration) {
    const requests = allSteps(exploration).flatMap((step) => step.requests.filter(({ type }) => type === 'font'));
    // A face made of local() sources asks for no file. It is a system font by another name.
    if (requests.length === 0) return [];
    const isBlocked =
      requests.some(({ blocked }) => blocked) && !requests.some(({ blocked, failure }) => failure && !blocked);
    return eachStep(trail, ({ view }) =>
      view.failedFonts.map((family) => ({
        id: family,
        message: words.notLoaded(family),
        doubt: isBlocked ? words.hostBlocked : undefined,
        symptom: { kind: 'font' },
      })),
    );
  },
} satisfies Rule;
