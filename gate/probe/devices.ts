// What needs hardware, a download or a person's consent. Each gets an answer at once, and the same in every browser.
import { note, noteEffect } from './journal.js';
import { afterGet, around, classOf, prototypeOf, type Realm } from './patch.js';
import { track } from './pending.js';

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
  ['PaymentRequest', ['show']],
  ['HTMLVideoElement', ['requestPictureInPicture']],
  ['DocumentPictureInPicture', ['requestWindow']],
];

/** Static calls for a model that the browser would first have to download. */
const MODELS: [string, string[]][] = [
  ['SpeechRecognition', ['available', 'install']],
  ['Translator', ['create']],
  ['LanguageDetector', ['create']],
  ['LanguageModel', ['create']],
  ['Summarizer', ['create']],
];

export function answerForDevices(realm: Realm): void {
  lendVoice(realm);
  allowNotifications(realm);
  refuseDevices(realm);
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

/** As a user who says yes. Nobody would answer the browser's own prompt. */
function allowNotifications(realm: Realm): void {
  if (!classOf(realm, 'Notification')) return;
  let permission: NotificationPermission = 'default';
  Object.defineProperty(realm.Notification, 'permission', { get: () => permission, configurable: true });
  around(realm.Notification, 'requestPermission', (_, [callback]) => {
    if (permission === 'default') noteEffect('outside');
    permission = 'granted';
    const answer = Promise.resolve<NotificationPermission>(permission);
    void answer.then(callback as NotificationPermissionCallback | undefined);
    return answer;
  });
  realm.Notification = new Proxy(realm.Notification, {
    construct(target, args, subclass) {
      if (permission === 'granted') noteEffect('outside');
      return Reflect.construct(target, args, subclass) as Notification;
    },
  });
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
  for (const [className, methods] of MODELS) {
    for (const method of methods) around(classOf(realm, className), method, refuse(className, 'NotSupportedError'));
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
  afterGet(prototypeOf(realm, 'ServiceWorkerContainer') ?? {}, 'ready', () => missing('serviceWorker'));
}
