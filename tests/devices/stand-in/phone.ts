// One running app: its state, and what a touch or a key does to it.
import { button, text, type App, type Handler, type Popup, type Widget } from './app.js';
import { BAR_BUTTON, contains, flatten, KEYBOARD, layOutPopup, layOutScreen, type Part } from './layout.js';

export type Platform = 'android' | 'ios';
type Point = { x: number; y: number };

export const APP_ID = 'com.example.notes';

/** The system's buttons: its question, then what allows, allows once and denies. */
const PROMPTS = {
  en: ['Allow Notes to use your location?', 'Allow While Using App', 'Allow Once', 'Don’t Allow'],
  ko: ['위치를 사용하도록 허용하겠습니까?', '앱을 사용하는 동안 허용', '한 번 허용', '허용 안 함'],
  fi: ['Saako Notes käyttää sijaintiasi?', 'Salli käytettäessä', 'Salli kerran', 'Älä salli'],
};

export class Phone {
  values: Record<string, string> = {};
  popup?: Popup;
  toasts: string[] = [];
  focus?: Widget;
  hasKeyboard = false;
  isRunning = false;
  starts = 0;
  /** Names of screens. The last one shows. */
  trail: string[] = [];
  private said: string[] = [];
  private scrolled = 0;
  /** Counts screens and popups, so that an element of an earlier one is stale. */
  private shown = { screens: 0, popups: 0 };

  constructor(
    readonly platform: Platform,
    private readonly app: App,
    /** Notes something that no scenario may cause. */
    readonly harm: (what: string) => unknown,
  ) {
    this.start();
  }

  start(): void {
    if (this.isRunning) return;
    Object.assign(this, { isRunning: true, values: {}, popup: undefined, trail: [], starts: this.starts + 1 });
    this.go(Object.keys(this.app.screens)[0]);
    this.app.onStart?.(this);
  }

  go(screen: string): void {
    this.trail.push(screen);
    Object.assign(this, { said: [], scrolled: 0, focus: undefined, hasKeyboard: false });
    this.shown.screens++;
  }

  openLink(url: string): boolean {
    const screen = this.app.links?.[url];
    if (!screen) return false;
    this.start();
    this.go(screen);
    return true;
  }

  /** Shows a line of text at the top of the screen. */
  say(words: string): void {
    this.said = [words];
    this.scrolled = 0;
  }

  /** iOS has no toasts, so an app draws a text there. */
  toast(words: string): void {
    if (this.platform === 'android') this.toasts = [words];
    else this.say(words);
  }

  show(kind: Popup['kind'], message: string, ...content: Widget[]): Popup {
    this.shown.popups++;
    return (this.popup = { kind, content: message ? [text(message), ...content] : content });
  }

  /** The answer goes to `values.permission`. */
  askPermission({ language = 'en', buttons = 3 } = {}, then?: Handler): void {
    const [question, ...labels] = PROMPTS[language];
    const ids = [buttons === 3 ? 'allow_foreground_only' : 'allow', 'allow_one_time', 'deny'];
    const [allow, once, deny] = ['allowed', 'once', 'denied'].map((answer, index) =>
      button(labels[index], () => ((this.values.permission = answer), then?.(this)), {
        id: `permission_${ids[index]}_button`,
      }),
    );
    const orders = { android: [allow, once, deny], ios: buttons === 3 ? [once, allow, deny] : [deny, allow] };
    this.show('permission', question, ...orders[this.platform].filter((one) => buttons === 3 || one !== once));
  }

  get screen() {
    return this.app.screens[this.trail.at(-1)!](this);
  }

  get layout() {
    const { screen, shown } = this;
    const status = text(this.said[0] ?? '');
    return {
      ...layOutScreen({ ...screen, content: [status, ...screen.content] }, `screen${shown.screens}`, this.scrolled),
      popup: this.popup && layOutPopup(this.popup, `popup${shown.popups}`),
    };
  }

  touch(point: Point, how: 'onTap' | 'onDoubleTap' | 'onLongPress'): void {
    if (this.hasKeyboard && contains(KEYBOARD, point)) return void this.harm('a touch on the keyboard');
    const widget = this.widgetsAt(point).at(-1);
    if (!widget && !this.popup && this.platform === 'ios' && contains(BAR_BUTTON, point)) return this.leave();
    if (!widget || widget.disabled) return;
    if (this.popup && widget.kind === 'button') this.popup = undefined;
    if (widget.kind === 'field') Object.assign(this, { focus: widget, hasKeyboard: true });
    if (widget.kind === 'toggle') this.set(widget, this.values[widget.text] === 'on' ? 'off' : 'on');
    if (widget.kind === 'picker' && this.platform === 'android')
      this.show('menu', '', ...widget.options!.map((option) => button(option, () => this.set(widget, option))));
    (widget[how] ?? widget.onTap)?.(this);
  }

  drag(from: Point, to: Point): void {
    if (this.hasKeyboard && contains(KEYBOARD, from)) return void this.harm('a swipe on the keyboard');
    if (this.popup) return;
    const [right, down] = [to.x - from.x, to.y - from.y];
    const isAcross = Math.abs(right) > Math.abs(down);
    const direction = isAcross ? (right > 0 ? 'right' : 'left') : down > 0 ? 'down' : 'up';
    const isFromEdge = from.x < 12 || from.x > 378;
    if (isAcross && isFromEdge && (this.platform === 'android' || right > 150)) return this.leave();
    const { viewport, mostScroll } = this.layout;
    if (!isAcross && contains(viewport, from)) this.scrolled = Math.max(0, Math.min(mostScroll, this.scrolled - down));
    const swiped = isAcross ? this.widgetsAt(from).findLast(({ onSwipe }) => onSwipe) : undefined;
    (swiped ?? this.screen).onSwipe?.(this, direction);
  }

  /** Android's key. */
  back(): void {
    if (this.hasKeyboard) this.hasKeyboard = false;
    else if (this.popup) this.popup = this.popup.isSticky ? this.popup : undefined;
    else if (this.trail.length > 1) this.leave();
    else this.harm('the app was left');
  }

  set(widget: Widget, value: string): void {
    this.values[widget.text] = value;
    widget.onChange?.(this);
  }

  /** Into the field that has the focus. */
  type(keys: string): void {
    for (const key of keys) {
      if (!this.focus) return;
      const value = this.values[this.focus.text] ?? '';
      if (key === '\n') this.focus.onEnter?.(this);
      else if (key === '\t') this.focusNext();
      else this.set(this.focus, key === '\b' ? value.slice(0, -1) : value + key);
    }
  }

  private focusNext(): void {
    const fields = flatten(this.layout.content).filter(({ widget }) => widget.kind === 'field');
    this.focus = fields[fields.findIndex(({ widget }) => widget.text === this.focus?.text) + 1]?.widget;
  }

  private leave(): void {
    if (this.trail.length > 1) this.go(this.trail.splice(-2)[0]);
  }

  /** From the outermost to the innermost. */
  private widgetsAt(point: Point): Widget[] {
    const { popup, viewport, content, footer, barButton } = this.layout;
    const parts: Part[] = popup?.parts ?? [...(contains(viewport, point) ? content : []), ...footer, ...barButton];
    return flatten(parts).flatMap(({ box, widget }) => (contains(box, point) ? widget : []));
  }
}
