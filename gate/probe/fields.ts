import { ancestry } from '../../page/tree.js';
import { excerpt } from '../record/text.js';
import { TYPED, type Field } from '../record/view.js';
import { unnoted } from './field-reads.js';
import { hears, listenersOf } from './listeners.js';
import { pageWideListeners } from './scan.js';

const MOST_OPTIONS = 40;
const LABEL_LEVELS = 3;
const FIELDS = 'input:not([type=hidden]), select, textarea';

export function describeField(element: Element, name: string): Field {
  const input = element as HTMLInputElement;
  const attribute = (key: string): string | undefined => element.getAttribute(key) ?? undefined;
  const caption = captionOf(element);
  const hints = [
    name === caption ? undefined : caption,
    name,
    element.id,
    ...['name', 'placeholder', 'inputmode', 'autocomplete', 'class'].map(attribute),
  ];
  const choices = element.localName === 'select' ? (element as HTMLSelectElement).options : input.list?.options;
  const options = [...(choices ?? [])].filter((option) => !option.disabled && !option.hidden);
  return {
    type: typeOf(element),
    hint: hints.flatMap((hint) => hint?.slice(0, 60) ?? []).join(' '),
    caption,
    value: valueOf(element).slice(0, 2000),
    required: input.required || element.ariaRequired === 'true' || undefined,
    validated: input.form?.noValidate === false || undefined,
    placeholder: attribute('placeholder'),
    min: attribute('min'),
    max: attribute('max'),
    step: attribute('step'),
    pattern: attribute('pattern'),
    maxLength: input.maxLength > 0 ? input.maxLength : undefined,
    options: choices && options.slice(0, MOST_OPTIONS).map((option) => option.label || option.value),
    readout: input.type === 'range' ? readoutOf(element) : undefined,
  };
}

/** A label without `for` lies in the smallest box that has no other field. */
function captionOf(field: Element): string {
  let label: Element | null | undefined = (field as HTMLInputElement).labels?.[0];
  let box = field.parentElement;
  for (let level = 0; !label && box && level < LABEL_LEVELS; level++, box = box.parentElement) {
    if (box.querySelectorAll(FIELDS).length > 1) break;
    label = box.querySelector('label');
  }
  const own = label?.contains(field) ? field.textContent : '';
  return excerpt((label?.textContent ?? '').replace(own, ''), 60);
}

function readoutOf(slider: Element): string | undefined {
  const label = (slider as HTMLInputElement).labels?.[0];
  const isOwn = (box?: Element | null): box is Element => box?.querySelectorAll('input').length === 1;
  const box = [slider.parentElement?.parentElement, slider.parentElement].find(isOwn) ?? label;
  const numbers = [...(box?.querySelectorAll('output, span[id], div[id], b[id], strong[id]') ?? [])]
    .filter((one) => one.checkVisibility())
    .flatMap((one) => /^\s*(-?\d+(?:\.\d+)?)\s*\D{0,4}$/.exec(one.textContent)?.[1] ?? []);
  return numbers.length === 1 ? numbers[0] : undefined;
}

function typeOf(element: Element): string {
  if (element.localName === 'input') return (element as HTMLInputElement).type;
  return /^(select|textarea)$/.test(element.localName) ? element.localName : 'editable';
}

function valueOf(element: Element): string {
  if (element.localName === 'select') return (element as HTMLSelectElement).selectedOptions[0]?.label ?? '';
  return (element as Partial<HTMLInputElement>).value ?? element.textContent ?? '';
}

/** Puts a value in place of what a field holds. Returns false for a field that is set through a picker. */
export function enter(element: Element, value: string): boolean {
  const input = element as HTMLInputElement;
  const type = typeOf(element);
  input.focus({ preventScroll: true });
  if (type === 'editable') element.ownerDocument.getSelection()?.selectAllChildren(element);
  else if (TYPED.test(type)) input.select();
  if (TYPED.test(type)) {
    // Unlike an assignment, this is an edit: it obeys maxlength and raises the browser's own events.
    element.ownerDocument.execCommand(value ? 'insertText' : 'delete', false, value);
    return true;
  }

  if (type === 'select') {
    const select = element as HTMLSelectElement;
    const index = [...select.options].findIndex((option) => (option.label || option.value) === value);
    if (index < 0 || index === unnoted(() => select.selectedIndex)) return false;
    select.selectedIndex = index;
  } else {
    setValue(element, value);
  }
  announceChange(element);
  return false;
}

export function announceChange(element: Element): void {
  (element as HTMLElement).focus({ preventScroll: true });
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/** From now on a list, a slider or a radio button has this value for the page, and none other. */
export function misreport(element: Element, value: string): void {
  const input = ((element as Partial<HTMLLabelElement>).control ?? element) as HTMLInputElement;
  if (input.type === 'range') Object.assign(input, { min: value, max: value });
  else for (const one of (element as Partial<HTMLSelectElement>).options ?? [input]) one.setAttribute('value', value);
}

/** Through the prototype, as frameworks shadow `value` to tell a user's change from their own. */
export function setValue(element: Element, value: string): void {
  const option = [...((element as Partial<HTMLSelectElement>).options ?? [])].find(({ label }) => label === value);
  Reflect.set(Object.getPrototypeOf(element) as object, 'value', option?.value ?? value, element);
}

export function typeKey(element: Element, key: string): void {
  const fire = (type: string): boolean =>
    element.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true, cancelable: true, composed: true }));
  if (fire('keydown') && fire('keypress')) element.ownerDocument.execCommand('insertText', false, key);
  fire('keyup');
}

/** Leaves a field whose page waits for that, so that its `change` is not blamed on the next click. */
export function endEntry(element: Element): void {
  const listeners = [
    ...ancestry(element).flatMap((one) => listenersOf(one)),
    ...pageWideListeners(element.ownerDocument),
  ];
  if (hears(listeners, ['change'])) (element as HTMLElement).blur();
}
