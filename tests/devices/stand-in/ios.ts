// A screen as XCUITest reports it: in points, with all that is off the screen or covered as visible="false".
import { BAR, BAR_BUTTON, clip, contains, KEYBOARD, middleOf, SCREEN, TITLE, type Box, type Part } from './layout.js';
import { APP_ID, type Phone } from './phone.js';
import type { Drawn } from './xml.js';

export const SPRINGBOARD = 'com.apple.springboard';

/** A prompt belongs to SpringBoard, and shows only if the setting `respectSystemAlerts` is on. */
export function drawIos(phone: Phone, respectsSystemAlerts: boolean): Drawn {
  const isSystem = phone.popup?.kind === 'permission' && respectsSystemAlerts;
  const name = isSystem ? 'SpringBoard' : 'Notes';
  const windows = isSystem ? [element('Window', SCREEN, {}, popup(phone))] : appWindows(phone);
  const app = element('Application', SCREEN, { label: name, bundleId: isSystem ? SPRINGBOARD : APP_ID }, windows);
  return { tag: 'AppiumAUT', attributes: {}, children: [app] };
}

function appWindows(phone: Phone): Drawn[] {
  const { viewport, content, footer, barButton } = phone.layout;
  const { title, hasWebView } = phone.screen;
  const draw = (parts: Part[]) => parts.flatMap((part) => widget(part, phone));
  // The way back bears the title of the screen before.
  const back = phone.trail.length > 1 ? [element('Button', BAR_BUTTON, { label: phone.trail.at(-2) })] : [];
  const scroller = element('ScrollView', viewport, {}, draw(content));
  const screen = element('Other', SCREEN, {}, [
    element('NavigationBar', BAR, { name: title }, [
      ...(barButton.length > 0 ? draw(barButton) : back),
      element('StaticText', TITLE, { label: title, value: title, traits: 'Header' }),
    ]),
    scroller,
    ...(hasWebView ? [element('WebView', viewport)] : []),
    ...draw(footer),
  ]);
  const isCovered = phone.popup !== undefined && phone.popup.kind !== 'permission';
  hide(scroller, (box) => !clip(box, viewport));
  hide(screen, (box) => isCovered || (phone.hasKeyboard && contains(KEYBOARD, middleOf(box))));
  const keys = ['q', 'w', 'delete', 'Save'].map((label, index) =>
    element('Key', { x: index * 90, y: KEYBOARD.y + 10, width: 80, height: 42 }, { label }),
  );
  return [
    element('Window', SCREEN, {}, [screen, ...(isCovered ? popup(phone) : [])]),
    element('Window', SCREEN, {}, [
      element('Other', SCREEN, {}, phone.hasKeyboard ? [element('Keyboard', KEYBOARD, {}, keys)] : []),
    ]),
  ];
}

function popup(phone: Phone): Drawn[] {
  const { panel, parts } = phone.layout.popup!;
  const { kind, content } = phone.popup!;
  const anonymous = (part: Part) =>
    kind === 'permission' ? { ...part, widget: { ...part.widget, id: undefined } } : part;
  const drawn = parts.flatMap((part) => widget(anonymous(part), phone));
  if (kind === 'overlay') return [element('Other', SCREEN, {}, [element('Other', panel, {}, drawn)])];
  // The prompt for the location has a button on its map, which answers nothing.
  const hasMap = kind === 'permission' && content.length > 3;
  const precise = hasMap ? [element('Button', { ...panel, width: 110, height: 12 }, { label: 'Precise: On' })] : [];
  return [element('Alert', panel, { label: content[0].text }, [element('Other', panel, {}, [...precise, ...drawn])])];
}

function widget({ key, widget: one, box, children }: Part, phone: Phone, isItem = false): Drawn[] {
  const { kind, text, id, as } = one;
  const value = phone.values[text] ?? '';
  const inner = children.flatMap((child) => widget(child, phone, kind === 'list'));
  const own = (type: string, attributes = {}, within = inner): Drawn[] => [
    { ...element(type, box, { name: id, enabled: !one.disabled, ...attributes }, within), key, widget: one },
  ];
  if (kind === 'list') return own('Table');
  if (kind === 'line') return isItem ? own('Cell') : inner;
  if (kind === 'text') return text ? own('StaticText', { label: text, value: text, traits: 'StaticText' }) : [];
  if (kind === 'toggle') return own('Switch', { value: value === 'on' ? 1 : 0 });
  if (kind === 'picker') return [element('Picker', box, {}, own('PickerWheel', { value: value || one.options![0] }))];
  if (kind === 'field') {
    const placeholderValue = one.labelled ? undefined : text;
    const shown = (one.password ? '•'.repeat(value.length) : value) || placeholderValue;
    return own(one.password ? 'SecureTextField' : 'TextField', { label: '', value: shown, placeholderValue });
  }
  if (as === 'container') return own('Other', { label: text, accessible: true });
  const caption = as === 'icon' ? [] : [element('StaticText', box, { label: text, value: text, accessible: false })];
  return own('Button', { label: text, traits: 'Button' }, caption);
}

function element(type: string, box: Box, given: Drawn['attributes'] = {}, children: Drawn[] = []): Drawn {
  const tag = `XCUIElementType${type}`;
  const accessible = /Button|Text|Switch|Wheel|Key$/.test(type);
  const name = given.name ?? (given.label || undefined);
  const attributes = { type: tag, enabled: true, visible: true, accessible, ...given, name, ...box };
  for (const [index, child] of children.entries()) child.attributes.index = index;
  return { tag, attributes, children, box };
}

function hide(drawn: Drawn, isHidden: (box: Box) => boolean): void {
  if (isHidden(drawn.box!)) drawn.attributes.visible = false;
  for (const child of drawn.children) hide(child, isHidden);
}
