// Which lists, sliders, radio buttons and checkboxes the page has not asked for their value since it opened.
import { afterGet, type Realm } from './patch.js';

/** By the element, or by the name of a group of radio buttons. */
const reads = new Map<Element | string, 'opening' | 'later'>();
/** By what it is called, since a checkbox may be drawn anew at each change. */
const readTicks = new Set<string>();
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
  for (const name of ['value', 'valueAsNumber']) afterGet(realm.HTMLInputElement.prototype, name, noteRead);
  afterGet(realm.HTMLInputElement.prototype, 'checked', (field: HTMLInputElement) => {
    if (field.type !== 'checkbox') noteRead(field);
    else if (!isProbeReading && !isOpening) readTicks.add(nameOfTick(field));
  });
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

/** Any other field than a checkbox must have been read while the page opened. */
export function isUnreadSinceOpening(field: Element): boolean {
  const input = field as HTMLInputElement;
  return input.type === 'checkbox' ? !readTicks.has(nameOfTick(input)) : reads.get(keyOf(field) ?? '') === 'opening';
}

function nameOfTick({ id, name, className }: HTMLInputElement): string {
  return id || name || className;
}

function keyOf(field: Element): Element | string | undefined {
  const { type, name } = field as HTMLInputElement;
  if (type === 'radio') return name || undefined;
  return type === 'range' || type === 'select-one' ? field : undefined;
}
