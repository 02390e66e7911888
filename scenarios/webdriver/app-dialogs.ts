// Which button of a dialog is the answer. The drivers' own "accept" and "dismiss" go by position, and so may pick wrongly.
import { areSideBySide } from '../tree/native/geometry.js';
import type { NativeNode } from '../tree/native/node.js';
import type { NativeTree } from '../tree/native/tree.js';

const CANCELS = /^(cancel|no|no,? thanks|not now|later|close|dismiss|취소|아니[요오]|나중에|닫기)$/i;
const DENIES = /^(don['’]t allow|ask app not to track|허용 ?안 ?함|앱에 추적 금지 요청)$/i;

export function dialogOf({ root }: NativeTree): NativeNode | undefined {
  return root.all().findLast((node) => node.is('dialog') && node.is('placed') && !node.cover());
}

export function buttonsOf(dialog: NativeNode): NativeNode[] {
  return dialog.all().filter((node) => node.role === 'button' && node.is('placed') && node.name !== '');
}

/** Of an app's own alert. Undefined if that would be a guess. */
export function alertButton(dialog: NativeNode, accept: boolean): NativeNode | undefined {
  const buttons = buttonsOf(dialog);
  const withId = (id: string) => buttons.find(({ ids }) => ids.includes(`android:id/${id}`));
  const cancel = buttons.find(({ name }) => CANCELS.test(name.trim())) ?? withId('button2');
  const others = buttons.filter((button) => button !== cancel);
  if (!accept) return cancel;
  return others.find((button) => button === withId('button1')) ?? (others.length === 1 ? others[0] : undefined);
}

/**
 * The buttons of iOS have no ids, so in another language their places decide. Of two side by side, the first denies.
 * Of three in a column, the first allows only once or in part, the second allows, and the last denies.
 */
export function iosPromptButton(prompt: NativeNode, allow: boolean): NativeNode | undefined {
  const all = buttonsOf(prompt);
  // The prompt for the location has a narrower button on its map.
  const answers = all.filter(({ box }) => Math.abs(box.width - (all.at(-1)?.box.width ?? 0)) <= 4);
  const [first, second, third] = answers;
  if (!first || !second) return undefined;
  const byPlace = third ? answers.at(-1) : areSideBySide(first.box, second.box) ? first : undefined;
  const deny = answers.find(({ name }) => DENIES.test(name.trim())) ?? byPlace;
  return allow && deny ? answers.findLast((button) => button !== deny) : deny;
}
