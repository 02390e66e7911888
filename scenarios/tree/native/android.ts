// Reads the page source of UiAutomator2. It holds the window on top, and only the views that can be seen.
import { isField, isToggle } from '../../inspector/roles.js';
import type { Box } from '../node.js';
import { areaOf, boxOf, union } from './geometry.js';
import { isProse, NativeNode, NOWHERE, type Reader } from './node.js';
import { elementsIn, type SourceElement } from './source.js';

/** By the end of the class's name, so that the subclasses of AndroidX and Material fit too. The first match counts. */
const ROLES: [RegExp, string][] = [
  [/(EditText|AutoCompleteTextView|SearchAutoComplete)$/, 'textbox'],
  [/Spinner$/, 'combobox'],
  [/(SeekBar|RatingBar|Slider)$/, 'slider'],
  [/(Switch|SwitchCompat|SwitchMaterial|ToggleButton)$/, 'switch'],
  [/RadioButton$/, 'radio'],
  [/RadioGroup$/, 'radiogroup'],
  [/CheckBox$/, 'checkbox'],
  [/Button$/, 'button'],
  [/[.$]Tab$/, 'tab'],
  [/(RecyclerView|ListView|GridView)$/, 'list'],
  [/Toolbar$/, 'banner'],
  [/Toast$/, 'status'],
  [/(ImageView|\.Image)$/, 'img'],
];
const TITLE_BAR = /^(\w*toolbar|action_bar|top_?app_?bar)$/i;
const DIALOG_PART = /:id\/(parentPanel|alertTitle|design_bottom_sheet|grant_dialog|permission_message)$/;
const KEYBOARDS = /inputmethod|honeyboard|swiftkey|keyboard/i;

export const android: Reader = {
  fits: ({ tag }) => tag === 'hierarchy',
  handle: { accessibilityId: 'content-desc', marks: ['resource-id', 'content-desc', 'text', 'bounds'] },

  read(hierarchy) {
    // Flutter has no text views: all that it shows is a description.
    const isFlutter = !elementsIn(hierarchy).some((element) => classOf(element).endsWith('TextView'));
    const windows = hierarchy.children.map((window) => nodeOf(window, isFlutter));
    const { width, height } = hierarchy.attributes;
    // The stated height may leave out the system's bars.
    const screen = union([boxOf(0, 0, width, height), ...windows.map(({ box }) => box)]);
    const shown = withoutSystemWindows(windows);
    const own = shown.filter(({ role }) => role !== 'status' && role !== 'keyboard');
    const dialogs = own.filter((window) => isDialog(window, screen));
    for (const dialog of dialogs) dialog.role = 'dialog';
    const root = new NativeNode(hierarchy, { box: screen }, shown);
    return { root, isPartial: dialogs.length > 0 && dialogs.length === own.length };
  },
};

/** With the setting `enableMultiWindows`, the source also holds the keyboard and the system's bars. */
function withoutSystemWindows(windows: NativeNode[]): NativeNode[] {
  if (windows.filter(({ role }) => role !== 'status').length < 2) return windows;
  return windows.flatMap((window) => {
    const owner = window.source?.attributes.package ?? '';
    if (!KEYBOARDS.test(owner)) return owner === 'com.android.systemui' ? [] : window;
    const keys = window.all().filter((node) => node !== window && node.isSolid);
    const box = keys.length > 0 ? union(keys.map((key) => key.box)) : window.box;
    return new NativeNode(window.source, { role: 'keyboard', box }, []);
  });
}

function isDialog(window: NativeNode, screen: Box): boolean {
  const { y, width } = window.box;
  // An activity that makes room for the keyboard is shorter too, but still starts at the top.
  const isInset = areaOf(window.box) > 0 && (width < 0.98 * screen.width || y > 0.1 * screen.height);
  return isInset || window.has(({ ids }) => DIALOG_PART.test(ids[0] ?? ''));
}

function nodeOf(element: SourceElement, isFlutter: boolean): NativeNode {
  const { text = '', hint = '', 'content-desc': description = '', 'resource-id': id = '' } = element.attributes;
  const says = (flag: string) => element.attributes[flag] === 'true';
  const children = element.children.map((child) => nodeOf(child, isFlutter));
  const ids = [...new Set([id, id.replace(/^.*:id\//, '')])].filter(Boolean);
  const node = new NativeNode(
    element,
    {
      role: roleOf(element, ids.at(-1) ?? ''),
      name: description,
      hints: [element.attributes['tooltip-text'] ?? ''].filter(Boolean),
      ids,
      box: boundsOf(element),
      isVisible: element.attributes.displayed !== 'false',
      isSolid: says('clickable') || says('long-clickable'),
      order: Number(element.attributes['drawing-order']) || 0,
    },
    children,
  );
  if (isField(node)) {
    const showsHint = says('showing-hint') || (text === hint && !('showing-hint' in element.attributes));
    node.value = showsHint ? '' : text;
    node.hints.unshift(...[hint || (showsHint ? text : '')].filter(Boolean));
  } else {
    // A switch with no label of its own says which way it stands.
    const isState = node.role === 'switch' && /^(on|off|사용|사용 안 ?함|켜짐|꺼짐)$/i.test(text);
    node.text = (isState ? '' : text) || (isFlutter && node.role !== 'img' ? description : '');
  }
  if (node.role === 'banner') markTitle(node);
  return node.mark({
    disabled: element.attributes.enabled === 'false',
    checked: says('checked') || (says('selected') && !says('checkable') && !isField(node) && !isToggle(node)),
    secret: says('password'),
    clickable: node.isSolid,
    scrollable: says('scrollable') && !isField(node),
  });
}

function markTitle(bar: NativeNode): void {
  const { source, name, box, children } = bar;
  const title = bar.all().find((one) => isProse(one) && !one.closest(({ isSolid }) => isSolid));
  if (title) title.role = 'heading';
  // A bar that collapses draws its title itself, and has it as its description.
  else if (name) bar.adopt([...children, new NativeNode(source, { role: 'heading', text: name, box }, [])]);
}

function roleOf(element: SourceElement, id: string): string {
  const says = (flag: string) => element.attributes[flag] === 'true';
  const role = ROLES.find(([pattern]) => pattern.test(classOf(element)))?.[1];
  // Chips and cards call themselves checkable.
  if (says('checkable') && (!role || role === 'button')) return 'checkbox';
  if (role) return role;
  if (says('heading') || id === 'alertTitle') return 'heading';
  if (says('is-collection')) return 'list';
  return TITLE_BAR.test(id) ? 'banner' : 'generic';
}

/** The tag is `node` in the output of `uiautomator dump`. */
function classOf({ tag, attributes }: SourceElement): string {
  return attributes.class ?? tag;
}

function boundsOf({ attributes }: SourceElement): Box {
  if (attributes.bounds === undefined) return NOWHERE;
  const [left = 0, top = 0, right = 0, bottom = 0] = (attributes.bounds.match(/-?\d+/g) ?? []).map(Number);
  return boxOf(left, top, right - left, bottom - top);
}
