// What a page can do that does not show in its document: dialogs, the clipboard, sound, devices, other windows.
import { LIMITS } from '../record/limits.js';
import { PROBE_NAME } from '../record/protocol.js';
import { NOT_A_COPY, type Effect } from '../record/view.js';
import { elapsed } from './clock.js';
import { declines } from './harm.js';
import { note, noteEffect, noteOutput } from './journal.js';
import { cutLongErrors, shortened } from './long-errors.js';
import { afterSet, around, prototypeOf, real, type Realm } from './patch.js';
import { track } from './pending.js';
import { isSabotaged } from './sabotage.js';

const MOST_DIALOGS = 200;
const MOST_FORWARDED = 30;

const SCROLLS = ['scroll', 'scrollTo', 'scrollBy', 'scrollIntoView'];

const QUIET_SETTERS: [string, string[], Effect][] = [
  ['HTMLMediaElement', ['volume', 'muted', 'currentTime', 'playbackRate', 'loop'], 'sound'],
  ['AudioParam', ['value'], 'sound'],
  ['OscillatorNode', ['type'], 'sound'],
  ['Element', ['scrollTop', 'scrollLeft'], 'scroll'],
];

const QUIET_EFFECTS: [string, string[], Effect][] = [
  ['AudioScheduledSourceNode', ['start', 'stop'], 'sound'],
  ['AudioBufferSourceNode', ['start'], 'sound'],
  ['BaseAudioContext', ['createOscillator'], 'tone'],
  ['HTMLMediaElement', ['play', 'pause', 'load'], 'sound'],
  ['AudioContext', ['suspend', 'close'], 'sound'],
  ['AudioNode', ['connect', 'disconnect'], 'sound'],
  ['AudioParam', ['setValueAtTime', 'setTargetAtTime', 'linearRampToValueAtTime'], 'sound'],
  ['Element', SCROLLS, 'scroll'],
  ['Worker', ['postMessage', 'terminate'], 'message'],
  ['BroadcastChannel', ['postMessage'], 'message'],
  ['WebSocket', ['send', 'close'], 'message'],
  ['Animation', ['reverse', 'updatePlaybackRate'], 'animation'],
  ['SpeechSynthesis', ['speak', 'cancel', 'pause', 'resume'], 'sound'],
  ['Navigator', ['vibrate'], 'device'],
  ['Geolocation', ['getCurrentPosition', 'watchPosition'], 'device'],
];

/** Calls that need hardware or a person. They are refused at once, as by a user who says no. */
const DEVICES: [string, string[]][] = [
  ['MediaDevices', ['getUserMedia', 'getDisplayMedia']],
  ['Navigator', ['requestMIDIAccess', 'share']],
  ['Bluetooth', ['requestDevice']],
  ['USB', ['requestDevice']],
  ['HID', ['requestDevice']],
  ['Serial', ['requestPort']],
  ['XRSystem', ['requestSession']],
  ['EyeDropper', ['open']],
  ['CredentialsContainer', ['create', 'get']],
  ['HTMLVideoElement', ['requestPictureInPicture']],
  ['DocumentPictureInPicture', ['requestWindow']],
];

const step = {
  answer: undefined as string | false | undefined,
  dialogs: 0,
  windows: 0,
  forwarded: 0,
  choseEmpty: false,
};
const logged = { since: 0, count: 0 };
let clipboard = '';
let used: Element | undefined;

export function beginEffects(answer: string | false | undefined, target: Element | undefined): void {
  used = target;
  Object.assign(step, { answer, dialogs: 0, windows: 0, forwarded: 0, choseEmpty: false });
}

export function trackEffects(realm: Realm): void {
  for (const [className, methods, effect] of QUIET_EFFECTS) {
    for (const method of methods) {
      around(prototypeOf(realm, className), method, (proceed) => (noteEffect(effect), proceed()));
    }
  }
  for (const [className, names, effect] of QUIET_SETTERS) {
    for (const name of names) afterSet(prototypeOf(realm, className) ?? {}, name, () => noteEffect(effect));
  }
  for (const method of SCROLLS) around(realm, method, (proceed) => (noteEffect('scroll'), proceed()));
  around(realm.Element.prototype, 'animate', (proceed, [, options], element) => {
    // Within the control it is a ripple.
    if (!used?.contains(element) && (options as KeyframeAnimationOptions | undefined)?.id !== PROBE_NAME)
      noteEffect('animation');
    return proceed();
  });
  real.listen(realm, 'invalid', () => note({ kind: 'invalid' }), { capture: true });
  around(realm, 'print', () => noteEffect('print'));
  answerDialogs(realm);
  lendClipboard(realm);
  lendVoice(realm);
  refuseDevices(realm);
  containWindows(realm);
  countConsole(realm);
  cutLongErrors(realm);
}

function answerDialogs(realm: Realm): void {
  for (const type of ['alert', 'confirm', 'prompt'] as const) {
    around(realm, type, (_, args) => {
      const [text = '', offered] = args.map((one) => (one === undefined ? one : `${one as string}`));
      const edited = type === 'prompt' && step.answer && isShownName(offered, realm) ? offered : undefined;
      if (++step.dialogs <= MOST_DIALOGS) note({ kind: 'dialog', type, text: text.slice(0, 500), edited });
      if (type === 'alert') return undefined;
      if (declines(text)) return type === 'confirm' ? false : null;
      // A page that asks until it likes the answer gets others in turn, and at last a cancel.
      const cancelled = step.answer === false ? step.dialogs < 5 : step.dialogs > 20 && step.dialogs % 2 === 0;
      if (type === 'confirm') return !cancelled;
      if (cancelled) return null;
      if (step.dialogs > 4) return String(step.dialogs % 100);
      if (offered) return edited ? step.answer : offered;
      return /number|how (many|much|old)|amount|age\b|size|\d\s*(-|to)\s*\d|숫자/i.test(text)
        ? '3'
        : step.answer || 'Sample';
    });
  }
}

/** A prompt that offers words which the page shows is there to change them. Any other offer is left as it is. */
function isShownName(offered: string | undefined, { document }: Realm): offered is string {
  return /^[\p{L} ]{2}[^/@#]*$/u.test(offered ?? '') && document.body.innerText.includes(offered ?? '');
}

/** The real clipboard is shared by every page under test, and needs the focus. */
function lendClipboard(realm: Realm): void {
  const copy = (text: string): Promise<void> => {
    if (isSabotaged('copy-fails')) {
      note({ kind: 'failed', what: 'copy', fault: 'refused', reason: '' });
      return Promise.reject(new realm.DOMException('Write permission denied.', 'NotAllowedError'));
    }
    clipboard = text;
    noteOutput(text);
    if (NOT_A_COPY.test(text)) note({ kind: 'failed', what: 'copy', fault: 'garbled', reason: text });
    else noteEffect('copy');
    return Promise.resolve();
  };
  const owner = prototypeOf(realm, 'Clipboard');
  around(owner, 'writeText', (proceed, args) => (args.length ? copy(String(args[0])) : proceed()));
  around(owner, 'write', (proceed, [items]) => {
    // Its items are not read, so no two such copies count as the same.
    if (Array.isArray(items)) {
      const refused = (items as ClipboardItem[])
        .flatMap(({ types = [] }) => types)
        .find((type) => !realm.ClipboardItem.supports(type));
      if (refused === undefined) return (noteOutput(real.now()), copy(''));
      const reason = `Type ${refused} not supported on write`;
      note({ kind: 'failed', what: 'copy', reason });
      return Promise.reject(new realm.DOMException(reason, 'NotAllowedError'));
    }
    note({ kind: 'failed', what: 'copy', fault: 'misused', reason: '' });
    return proceed();
  });
  around(owner, 'readText', () => Promise.resolve(clipboard));
  for (const fields of [realm.HTMLInputElement.prototype, realm.HTMLTextAreaElement.prototype]) {
    around<{ value: string }>(
      fields,
      'select',
      (proceed, _, field) => ((step.choseEmpty = field.value === ''), proceed()),
    );
  }
  around(
    realm.Selection.prototype,
    'addRange',
    (proceed, [range]) => ((step.choseEmpty = String(range) === ''), proceed()),
  );
  around(realm.Document.prototype, 'execCommand', (proceed, [command], document) => {
    // The probe types with the last two.
    if (!/^(copy|cut|insertText|delete)$/i.test(String(command))) noteEffect('edit');
    if (!/^(copy|cut)$/i.test(String(command))) return proceed();
    const field = document.activeElement as Partial<HTMLInputElement> | null;
    const selected = String(document.getSelection()) !== '' || field?.selectionStart !== field?.selectionEnd;
    noteOutput(field?.value ?? String(document.getSelection()));
    let handled = false;
    real.listen(realm, 'copy', (event) => (handled = event.defaultPrevented), { once: true });
    proceed();
    // An output that is empty has nothing to select, and that is what gets copied.
    if (selected || handled || step.choseEmpty) noteEffect('copy');
    else note({ kind: 'failed', what: 'copy', fault: 'unselected', reason: '' });
    return true;
  });
}

/** A user's browser has a voice, and one on a server has none. */
function lendVoice(realm: Realm): void {
  const [synthesis, utterance] = ['SpeechSynthesis', 'SpeechSynthesisUtterance'].map((name) =>
    prototypeOf(realm, name),
  );
  if (!utterance) return;
  const voice = { name: 'English', voiceURI: 'English', lang: 'en-US', localService: true, default: true };
  around(synthesis, 'getVoices', () => [voice]);
  // The built-in setter takes only a voice of the browser's own.
  Object.defineProperty(utterance, 'voice', { value: null, writable: true, configurable: true });
}

function refuseDevices(realm: Realm): void {
  const missing = (api: string): void => note({ kind: 'missing-device', api });
  const refuse = (api: string, name: string) => (): Promise<never> => {
    missing(api);
    return Promise.reject(new realm.DOMException(`Requested device not found (${api})`, name));
  };
  for (const [className, methods] of DEVICES) {
    for (const method of methods) around(prototypeOf(realm, className), method, refuse(method, 'NotFoundError'));
  }
  for (const picker of ['showOpenFilePicker', 'showSaveFilePicker', 'showDirectoryPicker']) {
    around(realm, picker, refuse(picker, 'AbortError'));
  }
  for (const className of ['SpeechRecognition', 'webkitSpeechRecognition']) {
    around(prototypeOf(realm, className), 'start', () => missing('SpeechRecognition'));
  }
  around(prototypeOf(realm, 'GPU'), 'requestAdapter', () => (missing('WebGPU'), Promise.resolve(null)));
  around(prototypeOf(realm, 'WakeLock'), 'request', (proceed) =>
    track(proceed() as Promise<unknown>).catch(refuse('wakeLock', 'NotAllowedError')),
  );
  // These would change the window or trap the mouse under the explorer's hands.
  const granted = (): Promise<void> => (noteEffect('device'), Promise.resolve());
  for (const method of ['requestFullscreen', 'webkitRequestFullscreen', 'requestPointerLock']) {
    around(realm.Element.prototype, method, granted);
  }
  around(realm.Document.prototype, 'exitFullscreen', granted);
  around(prototypeOf(realm, 'ScreenOrientation'), 'lock', granted);
  // A service worker would answer from its cache, out of the gate's sight.
  around(prototypeOf(realm, 'ServiceWorkerContainer'), 'register', () => {
    missing('serviceWorker');
    return new Promise(() => undefined);
  });
}

/** A new window becomes a hidden frame, which the page can write to and print as it would the real one. */
function containWindows(realm: Realm): void {
  around(realm, 'open', (proceed, args) => {
    if (args[1] === '_self') return proceed();
    noteEffect('window');
    if (++step.windows > LIMITS.windowsAStep) {
      note({ kind: 'flood', what: 'windows', count: step.windows });
      return null;
    }
    const frame = Object.assign(document.createElement('iframe'), { hidden: true });
    document.head.append(frame);
    return frame.contentWindow;
  });
}

/** Only errors and warnings reach the browser's console, and only so many: each costs a message to the gate. */
function countConsole(realm: Realm): void {
  for (const method of ['log', 'info', 'debug', 'table', 'dir', 'trace', 'warn', 'error']) {
    around(realm.console, method, (proceed, args) => {
      if (elapsed() - logged.since > 1000) Object.assign(logged, { since: elapsed(), count: 0 });
      if (++logged.count % LIMITS.consoleMessagesASecond === 0)
        note({ kind: 'flood', what: 'console', count: logged.count });
      const allowed = method === 'error' ? MOST_FORWARDED * 2 : MOST_FORWARDED;
      if ((method === 'error' || method === 'warn') && step.forwarded < allowed) {
        step.forwarded++;
        args.forEach((value, index) => (args[index] = shortened(value)));
        proceed();
      }
    });
  }
}
