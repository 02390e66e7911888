// Stands in for the file chooser. The page's clock waits until the gate has said which files it gets.
import { FILES_BINDING, type FileContent, type FileEvent } from '../record/files.js';
import { noteEffect } from './journal.js';
import { afterSet, around, real, type Realm } from './patch.js';
import { inTask, track, trackUntil } from './pending.js';

const DECODING_MS = 2000;
const LAST_MODIFIED = Date.UTC(2024, 0, 15, 12);
const decode = window.atob.bind(window);

const waiting: ((files: FileContent[]) => void)[] = [];
let hasFiles = false;

/** Returns false if no gate is listening. */
export function tellOfFiles(event: FileEvent): boolean {
  const send = Reflect.get(window, FILES_BINDING) as ((json: string) => void) | undefined;
  send?.(real.stringify(event));
  return send !== undefined;
}

export function deliverFiles(files: FileContent[]): void {
  waiting.shift()?.(files);
}

/** The file input that an element is, or is the label of. */
export function fileFieldOf(element: Element): HTMLInputElement | undefined {
  const field = element.localName === 'label' ? (element as HTMLLabelElement).control : element;
  return isFileField(field) ? field : undefined;
}

function isFileField(target: unknown): target is HTMLInputElement {
  const { localName, type } = (target ?? {}) as Partial<HTMLInputElement>;
  return localName === 'input' && type === 'file';
}

export function answerChoosers(realm: Realm): void {
  const { File } = realm;
  const fill = (input: HTMLInputElement, files: FileContent[]): void => {
    const transfer = new DataTransfer();
    for (const { name, type, base64 } of files) {
      const bytes = Uint8Array.from(decode(base64), (character) => character.charCodeAt(0));
      transfer.items.add(new File([bytes], name, { type, lastModified: LAST_MODIFIED }));
    }
    input.files = transfer.files;
    hasFiles = true;
    input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    input.dispatchEvent(new Event('change', { bubbles: true }));
  };
  const open = (input: HTMLInputElement): void => {
    noteEffect('device');
    if (input.webkitdirectory || !tellOfFiles({ chooser: { accept: input.accept, multiple: input.multiple } })) return;
    const close = (files: FileContent[]): void =>
      files.length > 0 ? fill(input, files) : void input.dispatchEvent(new Event('cancel', { bubbles: true }));
    void track(
      new Promise<FileContent[]>((resolve) => waiting.push(resolve)).then((files) => inTask(() => close(files))),
    );
  };
  const onClick = (event: Event): void => {
    const [target] = event.composedPath();
    if (!isFileField(target) || event.defaultPrevented) return;
    event.preventDefault();
    open(target);
  };
  real.listen(realm, 'click', onClick, { capture: true });
  // The window does not see the click of an input that is in no document, or in a closed shadow root.
  const listenTo = (proceed: () => unknown, _: unknown, target: EventTarget): unknown => {
    if (isFileField(target)) real.listen(target, 'click', onClick, { capture: true });
    return proceed();
  };
  for (const method of ['click', 'dispatchEvent']) around(realm.HTMLInputElement.prototype, method, listenTo);
  around(realm.HTMLInputElement.prototype, 'showPicker', (_, __, input) =>
    isFileField(input) ? open(input) : noteEffect('device'),
  );

  // A preview is decoded in real time, and its handler must run within the step.
  const awaitDecoding = (types: string[]) => (element: HTMLElement, address: unknown) => {
    if (hasFiles && /^(blob|data):/.test(String(address))) trackUntil(element, types, DECODING_MS);
  };
  afterSet(realm.HTMLImageElement.prototype, 'src', awaitDecoding(['load', 'error']));
  afterSet(realm.HTMLMediaElement.prototype, 'src', awaitDecoding(['loadedmetadata', 'error']));
}
