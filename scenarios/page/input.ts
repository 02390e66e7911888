// The little that is done from within the page, because drivers would each do it differently.
import { elementsIn } from '../../page/tree.js';
import { HEADINGS } from '../driver/geometry.js';
import type { Direction } from '../steps/command.js';

/** Their value is picked, and not typed. */
const PICKED = /^(color|date|time|datetime-local|month|range|week)$/;
const SCROLLED_SHARE = 0.8;

/** Replaces the value as a paste would. False if the field did not take it. */
export function fill(field: HTMLElement, text: string): boolean {
  field.focus();
  if (field instanceof HTMLInputElement && PICKED.test(field.type)) {
    // By the prototype's setter, since a framework may have put its own on the element.
    Reflect.set(HTMLInputElement.prototype, 'value', text, field);
    for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    return field.value.toLowerCase() === text.toLowerCase();
  }
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    if (text === '' && field.value === '') return true;
    field.select();
  } else getSelection()?.selectAllChildren(field);
  return text === '' ? document.execCommand('delete') : document.execCommand('insertText', false, text);
}

export function optionOf(select: HTMLSelectElement, label: string): HTMLOptionElement | undefined {
  return [...select.options].find((option) => option.label === label);
}

/** Moves the largest box that can still go that way. */
export function scroll(direction: Direction): void {
  const { x, y } = HEADINGS[direction];
  const mayScroll = (box: Element) =>
    (x ? box.scrollWidth > box.clientWidth : box.scrollHeight > box.clientHeight) &&
    (box === document.scrollingElement || /auto|scroll/.test(getComputedStyle(box).overflow));
  const areaOf = (box: Element) => box.clientWidth * box.clientHeight;
  const boxes = elementsIn(document.documentElement).filter(mayScroll);
  for (const box of boxes.sort((a, b) => areaOf(b) - areaOf(a))) {
    const before = box.scrollLeft + box.scrollTop;
    const [left, top] = [x * box.clientWidth * SCROLLED_SHARE, y * box.clientHeight * SCROLLED_SHARE];
    box.scrollBy({ left, top, behavior: 'instant' });
    if (box.scrollLeft + box.scrollTop !== before) return;
  }
}
