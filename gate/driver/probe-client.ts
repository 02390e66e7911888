import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CDPSession } from 'playwright';
import { packageRoot } from '../../config/package-root.js';
import type { ProbeApi } from '../probe/api.js';
import { PROBE_BINDING, PROBE_NAME, PROBE_URL, type ProbeSetup } from '../record/protocol.js';
import type { Note } from '../record/view.js';

/** The probe takes these before the page runs, since a page is free to declare a `class Node` of its own. */
export const BUILT_INS = [
  'Array', 'Boolean', 'CSS', 'CSSStyleSheet', 'DataTransfer', 'DOMRect', 'DragEvent', 'Event', 'EventTarget', 'Function', 'Int32Array',
  'JSON', 'KeyboardEvent', 'Map', 'Math', 'MessageChannel', 'MouseEvent', 'MutationObserver', 'Node', 'Number', 'Object', 'OffscreenCanvas', 'PointerEvent', 'Promise',
  'Proxy', 'RangeError', 'Reflect', 'RegExp', 'Set', 'String', 'Symbol', 'Touch', 'TouchEvent', 'Uint8Array', 'URL', 'WeakMap',
  'WeakSet', 'clearTimeout', 'dispatchEvent', 'getComputedStyle', 'parseFloat', 'performance', 'queueMicrotask', 'requestAnimationFrame',
  'scrollBy', 'setTimeout',
]; // prettier-ignore

let bundle: string | undefined;

/** The gate's end of the line to the probe. */
export class ProbeClient {
  private sentNotes: Note[] = [];
  private installed?: { id: string; setup: string };

  constructor(private readonly cdp: CDPSession) {
    cdp.on('Runtime.bindingCalled', ({ name, payload }) => {
      if (name === PROBE_BINDING) this.sentNotes.push(...(JSON.parse(payload) as Note[]));
    });
    // A form or a link opens its target with no call that the probe could hear.
    cdp.on('Page.windowOpen', () => this.sentNotes.push({ kind: 'effect', what: 'window' }));
  }

  /** Takes effect with the next document. */
  async install(wanted: ProbeSetup): Promise<void> {
    const setup = JSON.stringify(wanted);
    if (this.installed?.setup === setup) return;
    bundle ??= readFileSync(join(packageRoot, 'dist/gate/probe.bundle.js'), 'utf8');
    const source = `((setup, ${BUILT_INS.join()}) => {${bundle}\n})(${setup}, ${BUILT_INS.join()});\n//# sourceURL=${PROBE_URL}`;
    const [{ identifier }] = await Promise.all([
      this.cdp.send('Page.addScriptToEvaluateOnNewDocument', { source }),
      this.installed
        ? this.cdp.send('Page.removeScriptToEvaluateOnNewDocument', { identifier: this.installed.id })
        : this.cdp.send('Runtime.addBinding', { name: PROBE_BINDING }),
    ]);
    this.installed = { id: identifier, setup };
  }

  async call<Method extends keyof ProbeApi>(
    method: Method,
    ...args: Parameters<ProbeApi[Method]>
  ): Promise<Awaited<ReturnType<ProbeApi[Method]>>> {
    const expression = `${PROBE_NAME}.call("${method}", ${JSON.stringify(args)})`;
    const { result, exceptionDetails } = await this.cdp.send('Runtime.evaluate', { expression, awaitPromise: true });
    if (exceptionDetails) throw new Error(`The probe failed in ${method}: ${exceptionDetails.exception?.description}`);
    return (JSON.parse(result.value as string) as { value: Awaited<ReturnType<ProbeApi[Method]>> }).value;
  }

  /** The notes that documents sent as they were left, and those of new tabs. */
  takeNotes(): Note[] {
    return this.sentNotes.splice(0);
  }
}
