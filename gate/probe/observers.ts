// Observers hear of a change only with a real frame, which takes real time. So it is known when one has news.
import { anyListener } from './listeners.js';
import { around, type Realm } from './patch.js';

type Targets = Map<object, Set<Element>>;

const resizing: Targets = new Map();
const intersecting: Targets = new Map();
/** Every observer is told once of a new target, whatever its size. */
let additions = 0;

export function trackObservers(realm: Realm): void {
  for (const [{ prototype }, targets] of [
    [realm.ResizeObserver, resizing],
    [realm.IntersectionObserver, intersecting],
  ] as const) {
    around<object>(prototype, 'observe', (proceed, [element], observer) => {
      proceed();
      targets.set(observer, (targets.get(observer) ?? new Set<Element>()).add(element as Element));
      additions++;
    });
    around<object>(prototype, 'unobserve', (proceed, [element], observer) => {
      proceed();
      targets.get(observer)?.delete(element as Element);
    });
    around<object>(prototype, 'disconnect', (proceed, _, observer) => {
      proceed();
      targets.delete(observer);
    });
  }
}

export function watchesIntersections(): boolean {
  return elementsOf(intersecting).some(({ isConnected }) => isConnected);
}

export function watchesSizes(): boolean {
  return elementsOf(resizing).some(({ isConnected }) => isConnected);
}

/** While this stays the same, no `ResizeObserver` has anything to hear. */
export function observedSizes(): string {
  const sizes = elementsOf(resizing).flatMap((element) => {
    const { width, height } = element.getBoundingClientRect();
    return [width, height, element.clientWidth, element.clientHeight];
  });
  return [additions, ...sizes].join();
}

function elementsOf(targets: Targets): Element[] {
  return [...targets.values()].flatMap((elements) => [...elements]);
}

export function noticesScrolling(): boolean {
  return anyListener(['scroll']) || watchesIntersections();
}
