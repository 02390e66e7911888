// Keeps the gate's hands off what logs out, pays, deletes or sends, on a running app.
import { AGREES, harmOfIcon, harmOfRequest, harmOfText, type Harm } from '../../language/harms.js';
import { nameOf } from '../../page/name.js';
import { isDevServers, isNameAllowed, reasonToHoldMessage, type Restraint } from '../../page/restraint.js';
import { ancestry, parentOf } from '../../page/tree.js';
import { markersIn } from '../record/markers.js';
import { excerpt } from '../record/text.js';
import { note, noteEffect } from './journal.js';
import { isSelector, plainRoleOf } from './naming.js';
import { around, real, type Realm } from './patch.js';

const BUTTONS = 'button, input:is([type=submit], [type=button], [type=image]), [role=button], [role^=menuitem]';
const PRESSABLE = `${BUTTONS}, a[href], [role=link], [role=option]`;
const PRESSES = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'touchstart', 'touchend', 'click', 'dblclick'];
const CROSS = /^[×✕✖✗❌x]$/iu;
const PRICE = /^\P{L}*[$€£¥₩]\s?\d|\d\s?원\P{L}*$/u;
const LONGEST_QUESTION = 400;

let restraint: Restraint | undefined;
/** The control in use is one that the settings allow. */
let isAllowedNow = false;

export function beginHarm(target: Element | undefined): void {
  isAllowedNow = target !== undefined && isAllowed(target);
}

export function isAllowed(element: Element): boolean {
  if (!restraint?.allowControls.length) return false;
  const selectors = restraint.allowControls.filter((entry) => /^[#.[]/.test(entry) && isSelector(entry));
  return selectors.some((one) => element.matches(one)) || isNameAllowed(nameOf(element), restraint);
}

/** Notes an element that is not to be used, and says so. */
export function avoids(element: Element, name = (): string => nameOf(element)): boolean {
  if (!restraint?.avoidsHarm) return false;
  const harm = harmOf(element, name());
  if (harm === undefined || isAllowed(element)) return false;
  const called = name() ? `"${excerpt(name(), 50)}"` : (element.id && `#${element.id}`) || classOf(element);
  note({ kind: 'avoided', what: `${plainRoleOf(element)} ${called}`.trim(), reason: harm });
  return true;
}

/** Enter in such a field would do what its button does. */
export function handsInHarm(field: Element): boolean {
  if (!restraint?.avoidsHarm) return false;
  const { form } = field as Partial<HTMLInputElement>;
  const submit = [...(form?.elements ?? [])].find((one) => /^(submit|image)$/.test((one as HTMLInputElement).type));
  if (submit) return avoids(submit);
  const boxes = ancestry(field).slice(1, 4);
  const [button, second] = boxes.find((box) => box.querySelector(BUTTONS))?.querySelectorAll(BUTTONS) ?? [];
  return !!button && !second && /sends|pays/.test(harmOf(button, nameOf(button)) ?? '') && avoids(button);
}

/** A question of the browser's own, to which the answer must be no. */
export function declines(question: string): boolean {
  const reason = restraint?.avoidsHarm && !isAllowedNow ? harmOfText(question) : undefined;
  if (!reason) return false;
  note({ kind: 'avoided', what: `question "${excerpt(question, 50)}"`, reason });
  noteEffect('withheld');
  return true;
}

export function restrain(realm: Realm, given: Restraint | undefined): void {
  restraint = given;
  if (!given) return;
  // A click on a card, a second click or a key may land on what was never aimed at.
  const stop = (event: Event): void => {
    const path = event.composedPath().filter((one): one is Element => 'localName' in one);
    const pressed = path.find((one) => one.matches(PRESSABLE));
    const isPress = !('key' in event) || event.key === 'Enter' || event.key === ' ';
    if (!pressed || !isPress || isAllowedNow || !avoids(pressed)) return;
    noteEffect('withheld');
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of given.avoidsHarm ? [...PRESSES, 'keydown'] : []) real.listen(realm, type, stop, { capture: true });
  around(realm.WebSocket.prototype, 'send', (proceed, [data], socket) => {
    if (socket.readyState !== socket.OPEN || isDevServers([socket.protocol])) return proceed();
    const text = typeof data === 'string' ? data : '';
    const held = reasonToHoldMessage(text, given, isAllowedNow);
    note({ kind: 'socket-message', url: socket.url, held, carries: markersIn(text) });
    return held ? undefined : proceed();
  });
}

function harmOf(element: Element, name: string): Harm | undefined {
  // What holds other controls is named by all their words, and each of them is judged by itself.
  if (!element.matches(PRESSABLE) && element.querySelector(PRESSABLE)) return undefined;
  const said = harmOfText(`${name} / ${element.getAttribute('title') ?? ''}`) ?? harmOfDestination(element);
  if (said) return said;
  if (AGREES.test(name)) return harmOfText(questionAround(element));
  if (element.matches(BUTTONS) && PRICE.test(name)) return 'pays';
  if (CROSS.test(name) && element.closest('li, tr')) return 'deletes';
  return /\p{L}{2}/u.test(name) ? undefined : harmOfIcon(marksOf(element));
}

function harmOfDestination(element: Element): Harm | undefined {
  const { form, type } = element as Partial<HTMLButtonElement>;
  const sent = form && /^(submit|image)$/.test(type ?? '') ? form : undefined;
  const attribute = (name: string): string | undefined =>
    element.getAttribute(`form${name}`) ?? sent?.getAttribute(name) ?? undefined;
  const address = element.getAttribute('href') ?? attribute('action');
  const method =
    element.getAttribute('data-method') ?? element.getAttribute('data-turbo-method') ?? attribute('method');
  if (!address || !URL.canParse(address, element.baseURI)) return undefined;
  const url = new URL(address, element.baseURI);
  // A route of the app may lie behind the #.
  const routed = address.startsWith('#') ? new URL(url.hash.replace(/^#\/*/, '/'), url.origin) : url;
  return harmOfRequest(method ?? 'GET', routed);
}

/** The nearest words that are not those of buttons. */
function questionAround(element: Element): string {
  for (let box = parentOf(element); box; box = parentOf(box)) {
    const text = (box as HTMLElement).innerText ?? '';
    const ofButtons = [...box.querySelectorAll(PRESSABLE)].reduce((sum, one) => sum + one.textContent.length + 2, 0);
    if (text.length > ofButtons + 3) return text.slice(0, LONGEST_QUESTION);
  }
  return '';
}

function marksOf(element: Element): string {
  const parts = [element, ...[...element.querySelectorAll('svg, use, img, i, span')].slice(0, 5)];
  const isMark = /^(id|class|name|href|src|onclick|data-[\w-]+)$/;
  const values = parts.flatMap(({ attributes }) => [...attributes].filter(({ name }) => isMark.test(name)));
  return values.map(({ value }) => value.slice(0, 300)).join(' ');
}

function classOf({ classList }: Element): string {
  return classList[0] ? `.${classList[0]}` : '';
}
