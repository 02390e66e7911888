// Which lists, sliders and radio buttons the page asked for their value as it opened, and never since.
import { afterGet, type Realm } from './patch.js';

/** By the element, or by the name of a group of radio buttons. */
const reads = new Map<Element | string, 'opening' | 'later'>();
const MOST_FIELDS = 500;
let isOpening = true;
let isProbeReading = false;

export function trackFieldReads(realm: Realm): void {
  const noteRead = (field: Element): void => {
    const key = isProbeReading ? undefined : keyOf(field);
    if (key && (isOpening ? reads.size < MOST_FIELDS : reads.has(key))) reads.set(key, isOpening ? 'opening' : 'later');
  };
  for (const name of ['value', 'selectedIndex', 'selectedOptions'])
    afterGet(realm.HTMLSelectElement.prototype, name, noteRead);
  for (const name of ['value', 'valueAsNumber', 'checked']) afterGet(realm.HTMLInputElement.prototype, name, noteRead);
}

export function endOpening(): void {
  isOpening = false;
}

/** For the probe's own reads. */
export function unnoted<Value>(read: () => Value): Value {
  const was = isProbeReading;
  isProbeReading = true;
  try {
    return read();
  } finally {
    isProbeReading = was;
  }
}

export function wasReadOnlyAtOpening(field: Element): boolean {
  return reads.get(keyOf(field) ?? '') === 'opening';
}

function keyOf(field: Element): Element | string | undefined {
  const { type, name } = field as HTMLInputElement;
  if (type === 'radio') return name || undefined;
  return type === 'range' || type === 'select-one' ? field : undefined;
}
