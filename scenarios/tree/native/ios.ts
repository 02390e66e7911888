// Reads the page source of XCUITest. It also holds what is off the screen or covered, as visible="false".
import { isControl, isField, isToggle } from '../../inspector/roles.js';
import { bottomOf, boxOf, union } from './geometry.js';
import { isProse, NativeNode, type Reader } from './node.js';
import type { SourceElement } from './source.js';

// prettier-ignore
const ROLES: Record<string, string | undefined> = {
  Button: 'button', Link: 'link', MenuItem: 'menuitem', Tab: 'tab', Image: 'img',
  TextField: 'textbox', SecureTextField: 'textbox', TextView: 'textbox', SearchField: 'searchbox',
  PickerWheel: 'combobox', Slider: 'slider', Switch: 'switch', Toggle: 'switch', CheckBox: 'checkbox',
  RadioButton: 'radio', SegmentedControl: 'radiogroup', Table: 'list', CollectionView: 'list', Cell: 'listitem',
  NavigationBar: 'banner', TabBar: 'navigation', Toolbar: 'contentinfo',
  Alert: 'dialog', Sheet: 'dialog', Popover: 'dialog', Keyboard: 'keyboard',
};
const SCROLLERS = ['ScrollView', 'Table', 'CollectionView'];
/** React Native says in the value what UIKit has no type for. */
const SAID_TOGGLE = /^(checkbox|radio)(?: button)?\b/;

export const ios: Reader = {
  fits: (root) => [root, ...root.children].some(({ tag }) => tag === 'XCUIElementTypeApplication'),
  handle: { accessibilityId: 'name', marks: ['name', 'label', 'x', 'y', 'width', 'height'] },

  read(source) {
    const root = nodeOf(source.children.find((child) => typeOf(child) === 'Application') ?? source);
    Object.assign(root, { name: '', text: '' });
    widenKeyboard(root);
    const { bundleId, name } = root.source?.attributes ?? {};
    const isSystem = bundleId === 'com.apple.springboard' || name === 'SpringBoard';
    const prompts = isSystem ? root.all().filter(({ role }) => role === 'dialog') : [];
    // Beneath the system's prompt the source has the home screen, and not the app.
    if (prompts.length > 0) root.adopt(prompts);
    return { root, isPartial: prompts.length > 0 };
  },
};

function nodeOf(element: SourceElement): NativeNode {
  const type = typeOf(element);
  const { name = '', label = '', value = '', placeholderValue = '', x, y, width, height } = element.attributes;
  const traits = element.attributes.traits?.split(', ') ?? [];
  const said = type === 'Other' || type === 'Button' ? SAID_TOGGLE.exec(value)?.[1] : undefined;
  const role = said ?? ROLES[type] ?? (traits.includes('Header') && label ? 'heading' : 'generic');
  const children = role === 'keyboard' ? [] : element.children.map(nodeOf);
  // `name` is the identifier, or else the label again.
  const ids = name && name !== label ? [name] : [];
  const isVisible = element.attributes.visible !== 'false';
  const node = new NativeNode(element, { role, ids, isVisible, box: boxOf(x, y, width, height) }, children);

  const saysMore = children.some((child) => child.has((one) => one.text !== '' || one.name !== ''));
  const isElement = element.attributes.accessible === 'true';
  // React Native labels each container with all the words inside it.
  node.name = isControl(node) || isElement || !saysMore ? label : '';
  if (isField(node)) {
    node.value = value === placeholderValue ? '' : value;
    node.hints = [placeholderValue].filter(Boolean);
    if (type === 'PickerWheel') node.text = value;
  } else if (role !== 'img' && !children.some((child) => child.has(({ text }) => text !== ''))) {
    const isFigure = type === 'StaticText' && !label.includes(value);
    node.text = isFigure ? `${label} ${value}`.trim() : node.name;
  }
  arrange(node);
  node.mark({
    disabled: element.attributes.enabled === 'false',
    checked: traits.includes('Selected') || (isControl(node) && !isField(node) && /^1$|\bchecked$/.test(value)),
    secret: type === 'SecureTextField',
    picker: type === 'PickerWheel',
    // What React Native and Flutter make touchable has no type of its own.
    clickable: type === 'Cell' || (type === 'Other' && role === 'generic' && isElement && label !== ''),
    scrollable: SCROLLERS.includes(type),
  });
  node.isSolid = isControl(node);
  return node;
}

/** What an element means for those within it. */
function arrange(node: NativeNode): void {
  const inside = (role: string) => node.all().filter((one) => one !== node && one.role === role);
  if (node.role === 'navigation') for (const button of inside('button')) button.role = 'tab';
  if (node.role === 'radiogroup') for (const button of inside('button')) button.role = 'radio';
  const title = node.role === 'banner' ? node.all().find((one) => one !== node && isProse(one)) : undefined;
  if (title) title.role = 'heading';
  // SwiftUI's toggle is a whole row, of which only the switch at its end takes a tap.
  const [knob] = isToggle(node) ? inside('switch') : [];
  if (!knob) return;
  Object.assign(knob, { name: node.name, ids: node.ids });
  Object.assign(node, { role: 'generic', name: '', ids: [] });
}

/** The suggestions above the keys and the dock below them are in the way too. */
function widenKeyboard(root: NativeNode): void {
  const nodes = root.all();
  const suggestions = nodes.filter(({ ids, isVisible }) => isVisible && ids.includes('SystemInputAssistantView'));
  for (const keyboard of nodes.filter(({ role }) => role === 'keyboard')) {
    const { y } = union([keyboard, ...suggestions].map(({ box }) => box));
    keyboard.box = boxOf(keyboard.box.x, y, keyboard.box.width, bottomOf(root.box) - y);
  }
  for (const bar of suggestions) bar.adopt([]);
}

function typeOf({ tag }: SourceElement): string {
  return tag.replace(/^XCUIElementType/, '');
}
