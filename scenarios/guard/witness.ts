// Runs beside a spec, in its worker. It compares each changed locator with the one that it replaced.
import type { BrowserContext, Locator, Page, TestInfo } from '@playwright/test';

export const PROBES = 'cyclegate-probes';

export interface Probe {
  id: number;
  found: number;
  /** What the new locator finds, against the old one. `gone`: the old one finds nothing. */
  relation: 'same' | 'fewer' | 'other' | 'gone';
  /** The test has acted on this page, and the element is just as it was before that. */
  isUntouched: boolean;
  /** It holds a control that the test used. */
  holdsControl: boolean;
}

declare global {
  var __witness: typeof witness;
  var __beforeActions:
    { looks: WeakMap<Element, string>; lookOf(element: Element): string; used: Element[] } | undefined;
}

let probes: Probe[] = [];

/** Resolves to the function that ends the watch. */
export async function standWitness(context: BrowserContext, info: TestInfo): Promise<() => Promise<void>> {
  globalThis.__witness = witness;
  probes = [];
  await context.addInitScript(noteFirstAction);
  return () => info.attach(PROBES, { body: JSON.stringify(probes), contentType: 'application/json' });
}

async function witness<Result>(
  call: Promise<Result>,
  id: number,
  used: () => Locator,
  now: (page: Page) => Locator,
  old: (page: Page) => Locator,
): Promise<Result> {
  const result = await call;
  const locator = used();
  // A helper is called with other locators too.
  if (String(locator) !== String(now(locator.page()))) return result;
  const olds = await old(locator.page())
    .elementHandles()
    .catch(() => []);
  const facts = await locator
    .evaluateAll(relate, olds)
    .catch(() => ({ found: 1, relation: 'other' as const, isUntouched: false, holdsControl: false }));
  probes.push({ id, ...facts });
  return result;
}

function relate(nows: Element[], olds: Node[]): Omit<Probe, 'id'> {
  const textOf = (node: Node) => node.textContent?.replace(/\s+/g, ' ').trim();
  const isSame = (now: Element, old: Node) =>
    now === old || ((now.contains(old) || old.contains(now)) && textOf(now) === textOf(old));
  const isAmongOld = nows.every((now) =>
    olds.some((old) => isSame(now, old) || (olds.length > 1 && old.contains(now))),
  );
  const before = globalThis.__beforeActions;
  return {
    found: nows.length,
    relation: olds.length === 0 ? 'gone' : !isAmongOld ? 'other' : olds.length > nows.length ? 'fewer' : 'same',
    isUntouched: before !== undefined && nows.every((now) => before.looks.get(now) === before.lookOf(now)),
    holdsControl: nows.some((now) => before?.used.some((control) => now !== control && now.contains(control))),
  };
}

function noteFirstAction(): void {
  const lookOf = (element: Element) =>
    JSON.stringify([
      element.checkVisibility({ visibilityProperty: true }),
      element.outerHTML.slice(0, 5000),
      (element as HTMLInputElement).value,
    ]);
  const note = ({ type, target }: Event) => {
    globalThis.__beforeActions ??= {
      lookOf,
      used: [],
      looks: new WeakMap([...document.querySelectorAll('*')].map((one) => [one, lookOf(one)])),
    };
    if (!(target instanceof Element)) return;
    __beforeActions?.looks.delete(target);
    if (type === 'pointerdown') __beforeActions?.used.push(target);
  };
  for (const type of ['pointerdown', 'keydown', 'input', 'change']) addEventListener(type, note, true);
}
