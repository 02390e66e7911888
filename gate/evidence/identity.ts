// What makes a fault the same one in another check. A suspicion's id holds only within one, since it is made of
// places in a bundle, class names and the text of handlers. This is made of what a user sees and does.
import { peersOf } from '../record/controls.js';
import { maskNumbers, routePattern } from '../record/text.js';
import { isData, NO_ANSWER, typedIn, type Step } from '../record/trail.js';
import type { ElementRef } from '../record/view.js';
import type { Sighting } from '../rules/shared/rule.js';
import { stableText } from './stable-text.js';

/** Their ids name the fault wherever it shows: an address, a host, a font, or nothing for one of a kind. */
const BY_ID =
  /^(resource|outside-request|font|undeclared-font|not-checked|accessibility|tiny-text|tap-target|cut-off)$/;
/** They quote an error of the page. */
const BY_MESSAGE = /^(page-error|console-error|console-warning)$/;
/** Their ids begin with the sort of fault. */
const BY_SORT = /^(broken-text|false-success|mouse-only|repeated-action|stale-view|wrong-list)$/;
const NO_SERVER = /^(net::|HTTP 50[234])/;

/** `scope` is the address at which the app's own paths begin. */
export function identityOf({ rule: { name: rule }, suspicion, trail }: Sighting, scope: string): string {
  const { id, message, element, symptom } = suspicion;
  if (BY_ID.test(rule)) return stableText(id);
  const steps = trail.steps.slice(0, suspicion.step + 1);
  const what = BY_MESSAGE.test(rule)
    ? stableText(withoutTyped(message.en, steps))
    : BY_SORT.test(rule)
      ? id.split(' ')[0]
      : rule === 'loose-form' || rule === 'wrong-date'
        ? stableText(id)
        : '';
  const use = steps.findLastIndex((step) => element && step.element?.path.join() === element.path.join());
  const isOneOfMany = symptom?.kind === 'flaw' && symptom.flaw.count > 1;
  const where = !element ? '' : use > 0 ? controlAt(steps, use) : partOf(element, isOneOfMany);
  return JSON.stringify([what, routeOf(steps[use - 1] ?? steps.at(-1), scope), where]);
}

/** The app is down, or its server is, so that little else can be said of it. */
export function isOutage({ rule: { name: rule }, suspicion: { id, step }, trail }: Sighting): boolean {
  if (rule === 'blank') return id === 'never';
  if (rule !== 'resource') return false;
  return (trail.steps[step]?.requests ?? []).some((request) => {
    const { url, type, blocked, failure = '' } = request;
    const isItsOwn = id.startsWith('down ') || id.endsWith(` ${maskNumbers(new URL(url).pathname)}`);
    // A 500 behind one control is a fault like any other.
    const isDown = failure === NO_ANSWER || NO_SERVER.test(failure) || (step === 0 && failure.startsWith('HTTP 5'));
    return isItsOwn && isDown && !blocked && (isData(request) || type === 'document');
  });
}

function withoutTyped(text: string, steps: readonly Step[]): string {
  return typedIn(steps).reduce((rest, typed) => (typed.length > 3 ? rest.replaceAll(typed, '') : rest), text);
}

function routeOf(step: Step | undefined, scope: string): string {
  const url = step?.view.url ?? '';
  const path = url.startsWith(scope) ? url.slice(scope.length) : url.replace(/^\w+:\/\/[^/]*/, '');
  const route = `/${path.replace(/^\//, '')}`.replace(/\?[^#]*|#(?!!?\/).*/g, '').replace(/\/index\.html$/, '/');
  return stableText(routePattern(route));
}

/** Of many like controls the explorer takes any, so only the words that all of them bear count. */
function controlAt(steps: readonly Step[], index: number): string {
  const { control, element } = steps[index] as Step & { element: ElementRef };
  if (!control || control.sort.startsWith(`${control.family} `)) return `${element.role} ${nameOf(element)}`;
  if (control.sort !== control.family) return stableText(control.sort);
  const others = peersOf(control, (steps[index - 1] as Step).view).map(({ name }) => stableText(name).split(' '));
  const shared = stableText(element.name)
    .split(' ')
    .filter((word) => others.every((words) => words.includes(word)));
  return `${element.role} ${shared.join(' ') || tagOf(element)}`;
}

/** The text in a row is the app's data. */
function partOf(element: ElementRef, isOneOfMany: boolean): string {
  const isInRow = element.role === 'element' && /(^|> )(li|tr|td)\b/.test(element.path.at(-1) ?? '');
  return `${element.role} ${isOneOfMany || isInRow ? tagOf(element) : nameOf(element)}`;
}

function nameOf(element: ElementRef): string {
  return stableText(element.name || (element.beside ?? '')) || tagOf(element);
}

/** Its id, or else its tag. A build may rename its classes. */
function tagOf({ path }: ElementRef): string {
  return stableText(/^#?[\w-]*/.exec(path.at(-1)?.split(' > ').at(-1) ?? '')?.[0] ?? '');
}
