// Reads any other page source by the usual words for things, as that of Appium's fake driver.
import { isField } from '../../inspector/roles.js';
import { boxOf, union } from './geometry.js';
import { NativeNode, NOWHERE, type Reader } from './node.js';
import type { SourceElement } from './source.js';

const ROLES: [RegExp, string][] = [
  [/check|switch|toggle/i, 'checkbox'],
  [/radio/i, 'radio'],
  [/button/i, 'button'],
  [/link/i, 'link'],
  [/input|field|edit/i, 'textbox'],
  [/(item|cell|row)$/i, 'listitem'],
  [/title|heading/i, 'heading'],
];

export const plain: Reader = {
  fits: () => true,
  handle: { accessibilityId: 'id', marks: ['id', 'name', 'label', 'text'] },

  read(source) {
    const root = nodeOf(source);
    root.box = union(root.all().map(({ box }) => box));
    return { root };
  },
};

function nodeOf(element: SourceElement): NativeNode {
  const { id, name, label, text, value, placeholder, x, y, left, top, width, height } = element.attributes;
  const node = new NativeNode(
    element,
    {
      role: ROLES.find(([pattern]) => pattern.test(element.tag))?.[1] ?? 'generic',
      name: label ?? name ?? '',
      hints: placeholder ? [placeholder] : [],
      ids: id ? [id] : [],
      box: width && height ? boxOf(x ?? left, y ?? top, width, height) : NOWHERE,
      isVisible: element.attributes.visible !== 'false',
    },
    element.children.map(nodeOf),
  );
  if (isField(node)) node.value = value ?? element.content;
  else node.text = text ?? element.content;
  return node.mark({
    disabled: element.attributes.enabled === 'false',
    checked: element.attributes.checked === 'true' || element.attributes.selected === 'true',
    secret: element.attributes.password === 'true',
  });
}
