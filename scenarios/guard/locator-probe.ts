// Runs beside a spec, in its worker. It compares each changed locator with the one that it replaced.
import type { BrowserContext, Locator, Page, TestInfo } from '@playwright/test';

export const PROBES = 'cyclegate-probes';

export interface Sight {
  isShown: boolean;
  isControl: boolean;
  /** What a person reads in it, or else what it is called. */
  text: string;
  /** Its id, classes and test id. */
  marks: string;
}

export interface Probe {
  id: number;
  /** What the new locator finds, and what the old one does. */
  nows: Sight[];
  olds: Sight[];
  /** `nested`: one lies in the other, and both have the same text. `gone`: the old locator finds nothing. */
  relation: 'same' | 'nested' | 'fewer' | 'other' | 'gone';
  /** Whether the test's actions have changed these. Missing if it has not acted on this page. */
  changed?: { visibility: boolean; content: boolean };
  /** It holds a control that the test used. */
  holdsControl: boolean;
}

interface Look {
  isShown: boolean;
  content: string;
}

declare global {
  var __probeLocator: typeof probeLocator;
  /** How each element looked before each action. */
  var __past: { looks: WeakMap<Element, Look>[]; used: Element[]; lookOf: (element: Element) => Look } | undefined;
}

const probes: Probe[] = [];

// For the whole worker, since a hook may use a page of its own before any test begins.
globalThis.__probeLocator = probeLocator;

export async function watchActions(context: BrowserContext): Promise<void> {
  await context.addInitScript(noteActions);
}

export function attachProbes(info: TestInfo): Promise<void> {
  return info.attach(PROBES, { body: JSON.stringify(probes.splice(0)), contentType: 'application/json' });
}

/** An action may take its element away, so it is probed first. An assertion is probed once it holds. */
async function probeLocator<Result>(
  call: () => Promise<Result>,
  id: number,
  isAction: boolean,
  used: () => Locator,
  now: (page: Page) => Locator,
  old: (page: Page) => Locator,
): Promise<Result> {
  const locator = used();
  // A helper is called with other locators too.
  if (String(locator) !== String(now(locator.page()))) return call();
  if (isAction) await locator.first().waitFor({ state: 'attached' });
  const result = isAction ? undefined : await call();
  probes.push({ id, ...(await compare(locator, old(locator.page()))) });
  return isAction ? call() : (result as Result);
}

async function compare(now: Locator, old: Locator): Promise<Omit<Probe, 'id'>> {
  // An old locator that leads through a frame which is gone finds nothing.
  const [nows, olds] = [await now.evaluateAll(sightsOf), await old.evaluateAll(sightsOf).catch(() => [])];
  const facts = await now
    .evaluateAll(relate, olds.length > 0 ? await old.elementHandles() : [])
    // They lie in different frames.
    .catch(() => ({ relation: 'other' as const, holdsControl: false }));
  return { nows, olds, ...facts };
}

function sightsOf(elements: Element[]): Sight[] {
  return elements.slice(0, 100).map((element) => {
    const { labels, innerText, value, type } = element as HTMLInputElement;
    const names = ['aria-label', 'alt', 'placeholder', 'title'].map((name) => element.getAttribute(name));
    const shown = labels?.[0]?.innerText ?? (/^(submit|button)$/.test(type) ? innerText || value : innerText);
    return {
      isShown: element.checkVisibility({ visibilityProperty: true }),
      isControl: element.closest('button, a[href], input, select, textarea, [role=button], [role=link]') !== null,
      text: ([shown, ...names].find((text) => /[\p{L}\d]/u.test(text ?? '')) ?? '').trim().slice(0, 2000),
      marks: ['id', 'class', 'data-testid'].map((name) => element.getAttribute(name) ?? '').join(' '),
    };
  });
}

function relate(nows: Element[], olds: Node[]): Pick<Probe, 'relation' | 'changed' | 'holdsControl'> {
  const textOf = (node: Node) => node.textContent?.replace(/\s+/g, ' ').trim();
  const isNested = (now: Element, old: Node) => (now.contains(old) || old.contains(now)) && textOf(now) === textOf(old);
  const isAmongOld = nows.every((now) =>
    olds.some((old) => isNested(now, old) || (olds.length > 1 && old.contains(now))),
  );
  const closeness = olds.length > nows.length ? 'fewer' : nows.every((now) => olds.includes(now)) ? 'same' : 'nested';
  const { looks = [], used = [], lookOf } = globalThis.__past ?? {};
  const differs = (aspect: keyof Look) =>
    nows.some((now) => looks.some((then) => then.get(now)?.[aspect] !== lookOf?.(now)[aspect]));
  return {
    relation: olds.length === 0 ? 'gone' : isAmongOld ? closeness : 'other',
    changed: looks.length > 0 ? { visibility: differs('isShown'), content: differs('content') } : undefined,
    holdsControl: nows.some((now) => used.some((control) => now !== control && now.contains(control))),
  };
}

function noteActions(): void {
  const MOST_MOMENTS = 20;
  const lookOf = (element: Element): Look => {
    const { value, checked } = element as HTMLInputElement;
    const { width, height } = element.getBoundingClientRect();
    return {
      isShown: width * height > 0 && element.checkVisibility({ visibilityProperty: true }),
      content: JSON.stringify([element.outerHTML.slice(0, 5000), value, checked]),
    };
  };
  const { looks, used } = (globalThis.__past = {
    looks: [] as WeakMap<Element, Look>[],
    used: [] as Element[],
    lookOf,
  });
  const note = ({ type, target }: Event) => {
    if (looks.length < MOST_MOMENTS)
      looks.push(new WeakMap([...document.querySelectorAll('*')].map((one) => [one, lookOf(one)])));
    if (!(target instanceof Element)) return;
    if (type === 'pointerdown') used.push(target);
    // The field has its new value already.
    const look = type === 'input' ? looks.at(-1)?.get(target) : undefined;
    if (look) look.content = '';
  };
  for (const type of ['pointerdown', 'keydown', 'input']) addEventListener(type, note, true);
}
