// A screen as UiAutomator2 reports it: in pixels, only the window on top, and only what can be seen of it.
import { BAR, clip, KEYBOARD, SCREEN, TITLE, type Box, type Part } from './layout.js';
import { APP_ID, type Phone } from './phone.js';
import type { Drawn } from './xml.js';

export const PIXELS_PER_POINT = 3;
export const PERMISSIONS = 'com.android.permissioncontroller';
const FLAGS = 'checkable checked clickable focusable focused long-clickable password scrollable selected'.split(' ');

export function drawAndroid(phone: Phone): Drawn {
  const window = phone.popup && phone.popup.kind !== 'overlay' ? dialog(phone) : activity(phone);
  const toasts = phone.toasts.map((text, index) => ({
    tag: 'android.widget.Toast',
    attributes: {
      index: index + 1,
      package: 'com.android.settings',
      class: 'android.widget.Toast',
      text,
      displayed: true,
    },
    children: [],
  }));
  const [width, height] = [SCREEN.width * PIXELS_PER_POINT, SCREEN.height * PIXELS_PER_POINT];
  const owner = phone.popup?.kind === 'permission' ? PERMISSIONS : APP_ID;
  return {
    tag: 'hierarchy',
    attributes: { index: 0, class: 'hierarchy', rotation: 0, width, height },
    children: [...finish([window], SCREEN, owner, phone.hasKeyboard), ...toasts],
  };
}

function activity(phone: Phone): Drawn {
  const { viewport, content, footer, barButton, mostScroll, popup } = phone.layout;
  const draw = (parts: Part[]) => parts.flatMap((part) => widget(part, phone));
  const title = view('TextView', TITLE, { text: phone.screen.title });
  const page = phone.screen.hasWebView ? [view('android.webkit.WebView', viewport)] : [];
  const panel = popup && view('LinearLayout', popup.panel, {}, draw(popup.parts));
  return view('FrameLayout', SCREEN, {}, [
    view('FrameLayout', SCREEN, { 'resource-id': 'android:id/content' }, [
      view('android.view.ViewGroup', BAR, { 'resource-id': `${APP_ID}:id/toolbar` }, [...draw(barButton), title]),
      view('ScrollView', viewport, { scrollable: mostScroll > 0 }, [view('LinearLayout', viewport, {}, draw(content))]),
      ...page,
      ...draw(footer),
      ...(panel ? [view('FrameLayout', SCREEN, { clickable: true }, [panel])] : []),
    ]),
  ]);
}

function dialog(phone: Phone): Drawn {
  const { panel, parts } = phone.layout.popup!;
  const { kind } = phone.popup!;
  const drawn = parts.flatMap((part) => widget(part, phone));
  if (kind === 'menu') {
    const items = drawn.map((one) => ({ ...one, tag: 'android.widget.CheckedTextView' }));
    for (const { attributes } of items)
      Object.assign(attributes, { checkable: true, 'resource-id': 'android:id/text1' });
    return view('FrameLayout', panel, {}, [view('ListView', panel, {}, items)]);
  }
  const buttons = drawn.filter(({ tag }) => tag.endsWith('.Button')).reverse();
  for (const [index, { attributes, widget }] of buttons.entries())
    attributes['resource-id'] = kind === 'alert' ? `android:id/button${index + 1}` : `${PERMISSIONS}:id/${widget!.id}`;
  drawn[0].attributes['resource-id'] = kind === 'alert' ? 'android:id/message' : `${PERMISSIONS}:id/permission_message`;
  // The system's prompt is a transparent activity, which fills the screen.
  const id = kind === 'alert' ? `${APP_ID}:id/parentPanel` : `${PERMISSIONS}:id/grant_dialog`;
  return view('FrameLayout', kind === 'alert' ? panel : SCREEN, {}, [
    view('LinearLayout', panel, { 'resource-id': id }, drawn),
  ]);
}

function widget({ key, widget: one, box, children }: Part, phone: Phone, isItem = false): Drawn[] {
  const { kind, text, id, as } = one;
  const value = phone.values[text] ?? '';
  const inner = children.flatMap((child) => widget(child, phone, kind === 'list'));
  const own = (name: string, attributes = {}, within = inner): Drawn[] => {
    const common = { 'resource-id': id && `${APP_ID}:id/${id}`, enabled: !one.disabled };
    return [{ ...view(name, box, { ...common, ...attributes }, within), key, widget: one }];
  };
  if (kind === 'list') return own('androidx.recyclerview.widget.RecyclerView');
  if (kind === 'line') return isItem ? own('LinearLayout') : inner;
  if (kind === 'text') return text ? own('TextView', { text }) : [];
  if (kind === 'toggle') return own('Switch', { clickable: true, checkable: true, checked: value === 'on' });
  if (kind === 'picker')
    return own('Spinner', { clickable: true, scrollable: true }, [
      view('TextView', box, { text: value || one.options![0] }),
    ]);
  if (kind === 'field') {
    const hint = one.labelled ? undefined : text;
    return own('EditText', {
      text: (one.password ? '•'.repeat(value.length) : value) || (hint ?? ''),
      hint,
      'showing-hint': !value && !!hint,
      ...{ clickable: true, focusable: true, focused: phone.focus?.text === text, password: !!one.password },
    });
  }
  if (as === 'icon') return own('ImageButton', { clickable: true, 'content-desc': text });
  if (as === 'container')
    return own('android.view.ViewGroup', { clickable: true }, [
      { ...view('TextView', box, { text }), key: `${key}/text` },
    ]);
  return own('Button', { clickable: true, text });
}

function view(name: string, box: Box, attributes = {}, children: Drawn[] = []): Drawn {
  return { tag: name.includes('.') ? name : `android.widget.${name}`, attributes, children, box };
}

/** Cuts each view to its parent, drops what cannot be seen, and adds the attributes that every view has. */
function finish(views: Drawn[], within: Box, owner: string, hasKeyboard: boolean): Drawn[] {
  return views.flatMap((one, index) => {
    const box = clip(one.box!, within);
    if (!box || (hasKeyboard && box.y >= KEYBOARD.y)) return [];
    const [left, top, right, bottom] = [box.x, box.y, box.x + box.width, box.y + box.height].map((points) =>
      Math.round(points * PIXELS_PER_POINT),
    );
    const attributes = {
      ...{ index, package: owner, class: one.tag, text: '', enabled: true },
      ...Object.fromEntries(FLAGS.map((flag) => [flag, false])),
      ...one.attributes,
      ...{ bounds: `[${left},${top}][${right},${bottom}]`, displayed: true, 'drawing-order': index + 1 },
    };
    return { ...one, box, attributes, children: finish(one.children, box, owner, hasKeyboard) };
  });
}
