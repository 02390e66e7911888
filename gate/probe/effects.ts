// What a page can do that does not show in its document: dialogs, sound, connections, other windows.
import { LIMITS } from '../record/limits.js';
import { PROBE_NAME } from '../record/protocol.js';
import type { Effect } from '../record/view.js';
import { elapsed } from './clock.js';
import { declines } from './harm.js';
import { note, noteEffect } from './journal.js';
import { cutLongErrors, shortened } from './long-errors.js';
import { afterSet, around, prototypeOf, real, type Realm } from './patch.js';

const MOST_DIALOGS = 200;
const MOST_FORWARDED = 30;

const SCROLLS = ['scroll', 'scrollTo', 'scrollBy', 'scrollIntoView'];

const QUIET_SETTERS: [string, string[], Effect][] = [
  ['HTMLMediaElement', ['volume', 'muted', 'currentTime', 'playbackRate', 'loop'], 'sound'],
  ['AudioParam', ['value'], 'sound'],
  ['OscillatorNode', ['type'], 'sound'],
  ['Element', ['scrollTop', 'scrollLeft'], 'scroll'],
  ['MediaStreamTrack', ['enabled'], 'device'],
  ['TextTrack', ['mode'], 'outside'],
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
  ['EventSource', ['close'], 'message'],
  ['RTCDataChannel', ['send', 'close'], 'message'],
  ['RTCPeerConnection', ['setLocalDescription', 'setRemoteDescription', 'addTrack', 'close'], 'message'],
  ['ServiceWorker', ['postMessage'], 'message'],
  ['Animation', ['reverse', 'updatePlaybackRate'], 'animation'],
  ['SVGAnimationElement', ['beginElement', 'endElement'], 'animation'],
  ['SVGSVGElement', ['pauseAnimations', 'unpauseAnimations'], 'animation'],
  ['SpeechSynthesis', ['speak', 'cancel', 'pause', 'resume'], 'sound'],
  ['Navigator', ['vibrate'], 'device'],
  ['Geolocation', ['getCurrentPosition', 'watchPosition', 'clearWatch'], 'device'],
  ['MediaRecorder', ['start', 'stop', 'pause', 'resume'], 'device'],
  ['MediaStreamTrack', ['stop', 'applyConstraints'], 'device'],
  ['SpeechRecognition', ['stop', 'abort'], 'device'],
  ['Sensor', ['start', 'stop'], 'device'],
  ['WakeLockSentinel', ['release'], 'device'],
  ['VirtualKeyboard', ['show', 'hide'], 'device'],
  ['Navigator', ['setAppBadge', 'clearAppBadge', 'registerProtocolHandler'], 'outside'],
  ['Notification', ['close'], 'outside'],
  ['StorageManager', ['persist'], 'outside'],
  ['CookieStore', ['set', 'delete'], 'outside'],
  ['Cache', ['put', 'add', 'addAll', 'delete'], 'outside'],
  ['CacheStorage', ['delete'], 'outside'],
  ['IDBFactory', ['deleteDatabase'], 'outside'],
  ['FileSystemFileHandle', ['createWritable'], 'outside'],
  ['FileSystemDirectoryHandle', ['removeEntry'], 'outside'],
  ['HighlightRegistry', ['set', 'delete'], 'selection'],
  ['Highlight', ['add'], 'selection'],
];

const step = {
  answer: undefined as string | false | undefined,
  dialogs: 0,
  windows: 0,
  forwarded: 0,
};
const logged = { since: 0, count: 0 };
let used: Element | undefined;

export function beginEffects(answer: string | false | undefined, target: Element | undefined): void {
  used = target;
  Object.assign(step, { answer, dialogs: 0, windows: 0, forwarded: 0 });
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
  around(realm.Animation.prototype, 'play', (proceed, _, animation) => (noteAnimation(animation), proceed()));
  afterSet(realm.Animation.prototype, 'playbackRate', noteAnimation);
  around<AudioContext>(realm.AudioContext.prototype, 'resume', (proceed, _, { state }) => {
    // Many a page calls it at every click.
    if (state === 'suspended') noteEffect('sound');
    return proceed();
  });
  for (const method of ['selectAllChildren', 'addRange', 'setBaseAndExtent']) {
    around<Selection>(realm.Selection.prototype, method, (proceed, _, selection) => {
      proceed();
      // The probe selects what it is about to type over.
      if (!selection.isCollapsed && !used?.contains(selection.anchorNode)) noteEffect('selection');
    });
  }
  real.listen(realm, 'invalid', () => note({ kind: 'invalid' }), { capture: true });
  around(realm, 'print', () => noteEffect('print'));
  answerDialogs(realm);
  containWindows(realm);
  countConsole(realm);
  cutLongErrors(realm);
}

/** One within the control is a ripple, and one around it a hover. */
export function noteAnimation({ effect }: Animation): void {
  const { target } = (effect ?? {}) as Partial<KeyframeEffect>;
  if (used && target && !used.contains(target) && !target.contains(used)) noteEffect('animation');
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
