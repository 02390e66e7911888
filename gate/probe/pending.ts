// Work that takes real time. The page's clock stands still until it is done, so a slow machine changes nothing.
import { note } from './journal.js';
import { around, prototypeOf, real, type Realm } from './patch.js';

const PATIENCE_MS = 15_000;
/** A worker need not answer a message, so it is not waited for long. Its first one includes its start. */
const WORKER_PATIENCE_MS = { first: 3000, later: 300 };

const PROMISING: Record<string, string[]> = {
  Response: ['json', 'text', 'blob', 'arrayBuffer', 'formData'],
  Blob: ['text', 'arrayBuffer'],
  SubtleCrypto: ['digest', 'encrypt', 'decrypt', 'sign', 'verify', 'generateKey', 'importKey', 'exportKey', 'deriveKey', 'deriveBits', 'wrapKey', 'unwrapKey'],
  BaseAudioContext: ['decodeAudioData'],
  HTMLImageElement: ['decode'],
  FontFace: ['load'],
  CacheStorage: ['open', 'match'],
  Cache: ['put', 'add', 'addAll', 'match'],
  Permissions: ['query'],
}; // prettier-ignore

const pending = new Set<Promise<unknown>>();
/** Work has ended whose sequel the browser may not have reported on yet. */
let hasEnded = false;
const channel = new MessageChannel();
const tasks: (() => void)[] = [];
channel.port1.onmessage = () => tasks.shift()?.();
const post = channel.port2.postMessage.bind(channel.port2);

/** Runs `work` as a task of its own: what it throws is uncaught, and its promises settle before we go on. */
export function inTask(work?: () => void): Promise<void> {
  return new Promise((resolve) => {
    for (const task of work ? [work, resolve] : [resolve]) {
      tasks.push(task);
      post(0);
    }
  });
}

/** Returns a promise that stands in for `work`, so that a rejection which the page ignores is still unhandled. */
export function track<Value>(work: Promise<Value>, patienceMs = PATIENCE_MS): Promise<Value> {
  let finish = (): void => undefined;
  const finished = new Promise<void>((resolve) => {
    const timer = real.setTimeout(() => finish(), patienceMs);
    finish = () => {
      real.clearTimeout(timer);
      pending.delete(finished);
      hasEnded = true;
      resolve();
    };
  });
  pending.add(finished);
  return work.finally(finish);
}

export function trackUntil(target: EventTarget, types: string[], patienceMs?: number): void {
  const happened = new Promise((resolve) => {
    for (const type of types) real.listen(target, type, resolve, { once: true });
  });
  void track(happened, patienceMs);
}

export function isBusy(): boolean {
  return pending.size > 0;
}

/** Work that starts more work is followed only so far, as a page may poll for ever. */
export async function untilQuiet(): Promise<void> {
  await inTask();
  for (let round = 0; round < 25 && (isBusy() || hasEnded); round++) {
    await Promise.all(pending);
    hasEnded = false;
    await inTask();
    // The browser reports a rejection in what followed the work one task later.
    await inTask();
  }
}

/** React renders in tasks that it sends itself through a channel. */
function trackChannels(realm: Realm): void {
  const otherEnds = new WeakMap<MessagePort, MessagePort>();
  realm.MessageChannel = new Proxy(realm.MessageChannel, {
    construct(target, args, subclass) {
      const made = Reflect.construct(target, args, subclass) as MessageChannel;
      otherEnds.set(made.port1, made.port2).set(made.port2, made.port1);
      return made;
    },
  });
  around(realm.MessagePort.prototype, 'postMessage', (proceed, _, port) => {
    const receiver = otherEnds.get(port);
    if (receiver?.onmessage) trackUntil(receiver, ['message'], WORKER_PATIENCE_MS.first);
    return proceed();
  });
}

export function trackRealWork(realm: Realm): void {
  const tracked = (proceed: () => unknown): unknown => track(proceed() as Promise<unknown>);
  for (const [className, methods] of Object.entries(PROMISING)) {
    for (const method of methods) around(prototypeOf(realm, className), method, tracked);
  }
  for (const method of ['json', 'text'])
    around(realm.Response.prototype, method, (proceed) => (note({ kind: 'body-read' }), proceed()));
  trackChannels(realm);
  around(realm, 'fetch', (proceed) => (note({ kind: 'call' }), tracked(proceed)));
  around(realm, 'createImageBitmap', tracked);

  const until = (types: string[]) => (proceed: () => unknown, _: unknown, self: EventTarget) => {
    trackUntil(self, types);
    return proceed();
  };
  around(realm.XMLHttpRequest.prototype, 'send', (proceed, _, request) => {
    note({ kind: 'call' });
    // It is handed its answer whole.
    note({ kind: 'body-read' });
    return until(['loadend'])(proceed, _, request);
  });
  // A worker's own report of an error comes late, and in real time. So the error is raised again here.
  realm.Worker = new Proxy(realm.Worker, {
    construct(target, args, subclass) {
      const worker = Reflect.construct(target, args, subclass) as Worker;
      real.listen<ErrorEvent>(worker, 'error', (event) => {
        const { message, filename, lineno } = event;
        const raise = (): void => {
          if (event.defaultPrevented) return;
          throw new realm.Error(`${message.replace(/^Uncaught /, '')} (in a worker, ${filename}:${lineno})`);
        };
        // An event without a message is a script that did not load, which is a failed request.
        if (message) void track(inTask(raise));
      });
      return worker;
    },
  });
  const started = new WeakSet<Worker>();
  around(realm.Worker.prototype, 'postMessage', (proceed, _, worker) => {
    trackUntil(worker, ['message', 'error'], WORKER_PATIENCE_MS[started.has(worker) ? 'later' : 'first']);
    started.add(worker);
    return proceed();
  });
  for (const method of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer']) {
    around(realm.FileReader.prototype, method, until(['loadend']));
  }
  around(realm.IDBFactory.prototype, 'open', (proceed) => {
    const request = proceed() as IDBRequest;
    trackUntil(request, ['success', 'error', 'blocked']);
    return request;
  });
  around(realm.IDBDatabase.prototype, 'transaction', (proceed) => {
    const transaction = proceed() as IDBTransaction;
    trackUntil(transaction, ['complete', 'abort']);
    return transaction;
  });
  around(realm.HTMLCanvasElement.prototype, 'toBlob', (proceed, args) => {
    const callback = args[0] as BlobCallback;
    const blob = new Promise<Blob | null>((resolve) => (args[0] = resolve));
    proceed();
    void track(blob).then(callback);
  });
  around(realm.Document.prototype, 'startViewTransition', (proceed) => {
    const transition = proceed() as ViewTransition;
    transition.ready.catch(() => undefined);
    transition.skipTransition();
    track(transition.updateCallbackDone).catch(() => undefined);
    return transition;
  });
}
