// Reads an app's page source as the neutral tree.
import { isControl, isField } from '../../inspector/roles.js';
import { isInPopup } from '../../inspector/popups.js';
import type { UiTree } from '../node.js';
import { android } from './android.js';
import { nameControls } from './controls.js';
import { ios } from './ios.js';
import { settleLayers } from './layers.js';
import { isProse, type Handle, type NativeNode } from './node.js';
import { plain } from './plain.js';
import { captionOf, groupRows } from './rows.js';
import { parseSource, type SourceElement } from './source.js';

/** The share of the screen's height in which a title bar lies. */
const TOP = 0.15;

export interface NativeTree extends UiTree {
  readonly root: NativeNode;
  readonly source: SourceElement;
  readonly handle: Handle;
  byRef(ref: string): NativeNode | undefined;
}

export function readPageSource(xml: string): NativeTree {
  const source = parseSource(xml);
  const reader = [android, ios].find((one) => one.fits(source)) ?? plain;
  const { root, isPartial = false } = reader.read(source);
  for (const node of root.all()) if (node.parent?.is('disabled')) node.mark({ disabled: true });
  nameControls(root);
  groupRows(root);
  settleLayers(root);
  const nodes = giveRefs(root);
  return {
    ...{ root, source, isPartial, handle: reader.handle },
    title: titleOf(root),
    address: '',
    size: { width: root.box.width, height: root.box.height },
    byRef: (ref) => nodes.get(ref),
  };
}

/** A ref says what the node is and in which row, so it outlasts a change elsewhere and never passes to a neighbour. */
function giveRefs(root: NativeNode): Map<string, NativeNode> {
  const counts = new Map<string, number>();
  const nodes = new Map<string, NativeNode>();
  for (const node of root.all()) {
    const words = isControl(node) ? node.name || node.hints[0] : firstWordsOf(node);
    const row = isControl(node) ? captionOf(node)?.text : undefined;
    const what = JSON.stringify([node.source?.tag, node.ids[0], words?.slice(0, 80), row?.slice(0, 80)]);
    const count = counts.get(what) ?? 0;
    counts.set(what, count + 1);
    node.ref = `${what}${count}`;
    nodes.set(node.ref, node);
  }
  return nodes;
}

function firstWordsOf(node: NativeNode): string {
  if (isField(node)) return '';
  return node.children.reduce((words, child) => words || firstWordsOf(child), node.text);
}

/** Many toolkits mark no heading. Then it is the text that stays at the top. */
function titleOf(root: NativeNode): string {
  const texts = root.all().filter((node) => node.is('placed') && isProse(node) && !isInPopup(node));
  const isAtTop = (node: NativeNode) =>
    node.box.height > 0 && node.box.y < TOP * root.box.height && !node.closest((outer) => outer.is('scrollable'));
  return (texts.find(({ role }) => role === 'heading') ?? texts.find(isAtTop))?.text ?? '';
}
