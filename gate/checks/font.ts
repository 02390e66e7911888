import { allSteps, eachStep, type Check } from './check.js';

export const font: Check = (trail, exploration) => {
  const requests = allSteps(exploration).flatMap((step) => step.requests.filter(({ type }) => type === 'font'));
  // A face made of local() sources asks for no file. It is a system font by another name.
  if (requests.length === 0) return [];
  const isBlocked =
    requests.some(({ blocked }) => blocked) && !requests.some(({ blocked, failure }) => failure && !blocked);
  return eachStep(trail, ({ view }) =>
    view.failedFonts.map((family) => ({
      rule: 'font',
      id: family,
      message: `The web font "${family}" does not load, so its text falls back to another.`,
      doubt: isBlocked ? 'its host was blocked' : undefined,
      symptom: { kind: 'font' },
    })),
  );
};
