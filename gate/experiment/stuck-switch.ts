// A link or a form that turns something round by loading a page, and cannot turn it back.
import { areOpposites } from '../../language/opposites.js';
import type { Exploration, Step } from '../record/trail.js';
import { contentOf } from './compare.js';

/** A use had turned its name into the opposite, and now it only loads the very same page. */
export function isStuckSwitch(steps: readonly Step[], { trails }: Exploration): boolean {
  const [before, step] = steps.slice(-2);
  if (!before || !step?.control || !loadsByClick(step) || step.view.url !== before.view.url) return false;
  const { name, family, place } = step.control;
  const turnedIt = (use: Step): boolean =>
    use.control?.family === family &&
    use.control.place === place &&
    loadsByClick(use) &&
    use.view.url === step.view.url &&
    areOpposites(use.control.name, name) &&
    !use.view.controls.some((other) => other.name === use.control?.name);
  return (
    contentOf(before.view).join() === contentOf(step.view).join() && trails.some((one) => one.steps.some(turnedIt))
  );
}

function loadsByClick({ action, loaded, requests }: Step): boolean {
  return action.kind === 'click' && loaded && requests.every(({ method }) => method === 'GET');
}
