// The commands of one session, as Appium's UiAutomator2 and XCUITest drivers take and refuse them.
import { DOMParser } from '@xmldom/xmldom';
import xpath from 'xpath';
import { drawAndroid, PERMISSIONS, PIXELS_PER_POINT } from './android.js';
import { drawIos, SPRINGBOARD } from './ios.js';
import { middleOf, SCREEN } from './layout.js';
import { APP_ID, type Phone } from './phone.js';
import { elementsIn, toXml, type Drawn } from './xml.js';

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
const NATIVE = 'NATIVE_APP';
const PICTURE = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const KEYCODES = { 66: '\n', 67: '\b', 61: '\t', 62: ' ' };

/** The required arguments of each `mobile:` command, then the optional ones. */
const MOBILE = {
  android: {
    terminateApp: [['appId'], ['timeout']],
    activateApp: [['appId'], []],
    deepLink: [['url'], ['package', 'waitForLaunch']],
    hideKeyboard: [[], []],
    isKeyboardShown: [[], []],
    getCurrentPackage: [[], []],
    pressKey: [['keycode'], ['metastate', 'flags', 'isLongPress', 'source']],
    type: [['text'], []],
  },
  ios: {
    terminateApp: [['bundleId'], []],
    activateApp: [['bundleId'], []],
    deepLink: [['url'], ['bundleId']],
    hideKeyboard: [[], ['keys']],
    isKeyboardShown: [[], []],
    activeAppInfo: [[], []],
  },
};

export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export class AppSession {
  context = NATIVE;
  private readonly settings: Record<string, unknown> = {};
  private readonly found: string[] = [];

  constructor(readonly phone: Phone) {}

  get source(): string {
    return `<?xml version="1.0" encoding="UTF-8"?>\n${toXml(this.draw())}`;
  }

  /** `route` is the method, and the path after the session's own. */
  run(route: string, body: any): unknown {
    const [, method, id, verb] = /^(\w+) \/element\/(e\d+)\/(\w+)$/.exec(route) ?? [];
    const commands = id ? this.elementCommands(this.elementOf(id), body) : this.commands(body);
    const command = commands[id ? `${method} ${verb}` : route];
    if (!command) throw new Refusal(404, 'unknown command', `The requested resource could not be found: ${route}`);
    return command() ?? null;
  }

  private commands(body: any): Record<string, () => unknown> {
    const { phone } = this;
    const one = (element?: Drawn) => {
      if (element) return this.referenceTo(element);
      throw new Refusal(404, 'no such element', 'An element could not be located on the page.');
    };
    return {
      'GET /source': () => this.source,
      'GET /screenshot': () => PICTURE,
      'POST /timeouts': () => null,
      'GET /window/rect': () => this.rectOf(SCREEN),
      'POST /element': () => one(this.find(body)[0]),
      'POST /elements': () => this.find(body).map(one),
      'GET /element/active': () =>
        one(
          elementsIn(this.draw()).find(({ widget }) => widget?.kind === 'field' && widget.text === phone.focus?.text),
        ),
      'POST /actions': () => this.act(body.actions),
      'DELETE /actions': () => null,
      // On iOS the driver taps the first button of the title bar, whatever it is.
      'POST /back': () => (phone.platform === 'android' ? phone.back() : phone.touch({ x: 40, y: 70 }, 'onTap')),
      'POST /execute/sync': () => this.mobile(body.script, body.args?.[0] ?? {}),
      'POST /appium/settings': () => void Object.assign(this.settings, body.settings),
      'GET /context': () => this.context,
      'GET /contexts': () => this.contexts(),
      'POST /context': () => {
        if (!this.contexts().includes(body.name)) throw new Refusal(400, 'no such context', 'No such context found.');
        this.context = body.name;
      },
    };
  }

  private elementCommands({ box, widget, attributes }: Drawn, body: any): Record<string, () => unknown> {
    const { phone } = this;
    const tap = () => phone.touch(middleOf(box!), 'onTap');
    const edit = (change: () => void) => {
      if (widget?.kind !== 'field' || widget.disabled)
        throw new Refusal(400, 'invalid element state', `Cannot set the element to '${body?.text ?? ''}'.`);
      // WebDriverAgent taps a field that lacks the focus. UiAutomator2 sets its text without.
      if (phone.platform === 'ios' && !(phone.hasKeyboard && phone.focus?.text === widget.text)) tap();
      change();
    };
    const turnWheel = () => {
      if (!widget!.options!.includes(body.text))
        throw new Refusal(
          500,
          'unknown error',
          `Requested adjust to value '${body.text}' which is not a possible value`,
        );
      phone.set(widget!, body.text);
    };
    const append = () =>
      phone.platform === 'ios'
        ? phone.type(body.text)
        : phone.set(widget!, (phone.values[widget!.text] ?? '') + body.text);
    return {
      'POST click': tap,
      'GET rect': () => this.rectOf(box!),
      'GET text': () => String(attributes.text ?? attributes.value ?? attributes.label ?? ''),
      'POST clear': () => edit(() => phone.values[widget!.text] && phone.set(widget!, '')),
      'POST value': () => (phone.platform === 'ios' && widget?.kind === 'picker' ? turnWheel() : edit(append)),
    };
  }

  private mobile(script: string, args: any): unknown {
    const { phone } = this;
    const name = /^mobile: ?(\w+)$/.exec(script)?.[1];
    if (!name) throw new Refusal(405, 'unknown method', 'Method is not implemented');
    const [required, optional] = MOBILE[phone.platform][name] ?? [];
    if (!required) throw new Refusal(405, 'unknown method', `Unsupported execute method '${script}'`);
    const given = Object.keys(args);
    if (required.some((one) => !given.includes(one)) || given.some((one) => ![...required, ...optional].includes(one)))
      throw new Refusal(400, 'invalid argument', `'${script}' takes ${[...required, ...optional]}, and got ${given}`);
    const app = args.appId ?? args.bundleId ?? args.package;
    if (app && app !== APP_ID) {
      phone.harm(`${script} of ${app}`);
      throw new Refusal(500, 'unknown error', `'${app}' is not the app under test`);
    }
    const isPrompted = phone.popup?.kind === 'permission';
    return {
      terminateApp: () => !(phone.isRunning = false),
      activateApp: () => phone.start(),
      deepLink: () => {
        if (!phone.openLink(args.url)) throw new Refusal(500, 'unknown error', `Nothing opens '${args.url}'`);
      },
      hideKeyboard: () => void (phone.hasKeyboard = false),
      isKeyboardShown: () => phone.hasKeyboard,
      getCurrentPackage: () => (isPrompted ? PERMISSIONS : APP_ID),
      activeAppInfo: () => ({ bundleId: isPrompted && this.settings.respectSystemAlerts ? SPRINGBOARD : APP_ID }),
      pressKey: () => phone.type(KEYCODES[args.keycode] ?? ''),
      type: () => phone.type(args.text),
    }[name]!();
  }

  private act([finger, ...others]: any[]): void {
    if (finger?.type !== 'pointer' || others.length > 0) throw new Refusal(400, 'invalid argument', 'One finger only');
    const touches: { from: any; to: any; ms: number }[] = [];
    let at: any, touch: any;
    for (const { type, x, y, duration = 0 } of finger.actions) {
      if (type === 'pointerMove') at = { x: x / this.scale, y: y / this.scale };
      if (!at || !(at.x >= 0 && at.y >= 0 && at.x < SCREEN.width && at.y < SCREEN.height))
        throw new Refusal(500, 'move target out of bounds', 'The finger is not on the screen');
      if (type === 'pointerDown') touch = { from: at, ms: 0 };
      if (touch) touch.ms += duration;
      if (type === 'pointerUp') touches.push({ ...touch, to: at });
    }
    const [{ from, to, ms }] = touches;
    if (Math.hypot(to.x - from.x, to.y - from.y) > 10) this.phone.drag(from, to);
    else this.phone.touch(to, touches.length === 2 ? 'onDoubleTap' : ms >= 500 ? 'onLongPress' : 'onTap');
  }

  private contexts(): string[] {
    const own = this.phone.platform === 'android' ? [`WEBVIEW_${APP_ID}`] : ['WEBVIEW_4211.1'];
    const browser = this.phone.platform === 'android' ? ['WEBVIEW_chrome'] : [];
    return [NATIVE, ...(this.phone.screen.hasWebView ? own : []), ...browser];
  }

  private find({ using, value }: { using: string; value: string }): Drawn[] {
    const root = this.draw();
    const isAndroid = this.phone.platform === 'android';
    if (using === 'accessibility id')
      return elementsIn(root).filter(({ attributes }) => attributes[isAndroid ? 'content-desc' : 'name'] === value);
    if (using !== 'xpath') throw new Refusal(400, 'invalid selector', `Locator Strategy '${using}' is not supported`);
    // WebDriverAgent searches a document that lacks the AppiumAUT element of the page source.
    const scope = isAndroid ? root : root.children[0];
    const document: any = new DOMParser().parseFromString(toXml(scope), 'text/xml');
    const [nodes, elements] = [Array.from(document.getElementsByTagName('*')), elementsIn(scope)];
    try {
      return (xpath.select(value, document) as unknown[]).map((node) => elements[nodes.indexOf(node)]);
    } catch (error: any) {
      throw new Refusal(400, 'invalid selector', error.message);
    }
  }

  private referenceTo(element: Drawn) {
    return { [ELEMENT]: `e${this.found.push(this.identityOf(element))}` };
  }

  private elementOf(id: string): Drawn {
    const identity = this.found[Number(id.slice(1)) - 1];
    if (!identity) throw new Refusal(404, 'no such element', `The element '${id}' is not in the cache`);
    const element = elementsIn(this.draw()).find((one) => this.identityOf(one) === identity);
    if (!element) throw new Refusal(404, 'stale element reference', `The element '${id}' does not exist any more`);
    return element;
  }

  private identityOf({ key, tag, box, attributes }: Drawn): string {
    return key ?? JSON.stringify([this.phone.trail, tag, box, attributes.text, attributes.label]);
  }

  private draw(): Drawn {
    const { phone, settings } = this;
    if (!phone.isRunning) throw new Refusal(500, 'unknown error', `The application '${APP_ID}' is not running`);
    return phone.platform === 'android' ? drawAndroid(phone) : drawIos(phone, settings.respectSystemAlerts === true);
  }

  private get scale(): number {
    return this.phone.platform === 'android' ? PIXELS_PER_POINT : 1;
  }

  private rectOf(box: object) {
    return Object.fromEntries(Object.entries(box).map(([side, points]) => [side, Math.round(points * this.scale)]));
  }
}
