// The gate's exploration as a map that a model can read: each screen, its controls, and what they brought up.
import { mask, maskAll, type Secret } from '../../config/secrets.js';
import { stateOf } from '../../gate/explore/novelty.js';
import { describeStep } from '../../gate/record/describe-step.js';
import { excerpt, maskNumbers } from '../../gate/record/text.js';
import type { Screen, Step, Trail } from '../../gate/record/trail.js';
import type { Control, View } from '../../gate/record/view.js';

const MOST = { screens: 25, controls: 50, options: 12, outcomes: 15, pageText: 1200, outcomeText: 240, name: 80 };

interface Place {
  number: number;
  lines: string[];
  /** By their text without numbers, so that a counter has one. */
  outcomes: Map<string, string>;
}

/** Empty if the page never showed anything. Text is masked before it is cut, or half a secret would get through. */
export function mapOfScreens(trails: readonly Trail[], secrets: readonly Secret[]): string {
  const places = new Map<number, Place>();
  // Scenarios run on a desktop, so what is first met on a phone shows only there, or was not reached elsewhere.
  const inOrder = trails.toSorted((a, b) => Number(a.screen === 'phone') - Number(b.screen === 'phone'));
  const quote = (texts: string[], limit: number) => excerpt(mask(texts.join(' | '), secrets), limit);
  for (const { screen, steps } of inOrder) {
    let from: Place | undefined;
    for (const step of steps.filter(({ done, view }) => done && view.shown)) {
      const known = places.get(stateOf(step.view));
      const told = () => describeAction(screen, step, secrets);
      if (!known && places.size < MOST.screens) {
        const number = places.size + 1;
        const way = from ? `from screen ${from.number}${screen === 'phone' ? ', on a phone' : ''}: ${told()}` : told();
        const lines = [
          `Screen ${number}, at ${quote([routeOf(step.view)], MOST.name)} (${way})`,
          `Text: ${quote(step.view.texts, MOST.pageText)}`,
          `Controls: ${describeControls(maskAll(step.view.controls, secrets))}`,
        ];
        places.set(stateOf(step.view), { number, lines, outcomes: new Map() });
      }
      const said = from && from.outcomes.size < MOST.outcomes ? quote(textsAfter(step), MOST.outcomeText) : '';
      if (said && known && !from?.outcomes.has(maskNumbers(said)))
        from?.outcomes.set(maskNumbers(said), `${told()} → ${said}`);
      from = places.get(stateOf(step.view));
    }
  }
  return [...places.values()].map(({ lines, outcomes }) => [...lines, ...outcomes.values()].join('\n')).join('\n\n');
}

function describeAction(screen: Screen, step: Step, secrets: readonly Secret[]): string {
  return describeStep(screen, { ...step, ...maskAll({ element: step.element, action: step.action }, secrets) });
}

function textsAfter({ action, texts, notes }: Step): string[] {
  if (action.kind === 'open' || action.kind === 'reload') return [];
  return [...notes.flatMap((note) => (note.kind === 'dialog' ? `${note.type} dialog: ${note.text}` : [])), ...texts];
}

/** Without the query, or a fragment that is no route: either may hold a token. */
function routeOf({ url }: View): string {
  const { pathname, hash } = new URL(url);
  return pathname + (/^#!?\//.test(hash) ? hash.replace(/\?.*/, '') : '');
}

/** What a field holds is left out, since it may be private. */
function describeControls(controls: Control[]): string {
  const described = controls
    .filter(({ covered, name, field }) => !covered && (name || field))
    .map(({ role, name, field, disabled }) => {
      const options = field?.options?.slice(0, MOST.options).map((option) => excerpt(option, MOST.name));
      const details = [field?.type, options?.length && `options: ${options.join(', ')}`, disabled && 'disabled'];
      const more = details.filter(Boolean).join(', ');
      return `${role} "${excerpt(name || (field?.placeholder ?? ''), MOST.name)}"${more && ` (${more})`}`;
    });
  const counted = [...new Set(described)].slice(0, MOST.controls).map((one) => {
    const count = described.filter((other) => other === one).length;
    return count > 1 ? `${one} ×${count}` : one;
  });
  return counted.join('; ') || 'none';
}
