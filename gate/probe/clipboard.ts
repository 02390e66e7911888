// A clipboard of the page's own. The real one is shared by every page under test, and needs the focus.
import { NOT_A_COPY } from '../record/view.js';
import { note, noteEffect, noteOutput } from './journal.js';
import { around, prototypeOf, real, type Realm } from './patch.js';
import { isSabotaged } from './sabotage.js';

let clipboard = '';
/** In the present action, the page selected an output that was empty. */
let choseEmpty = false;

export function beginCopying(): void {
  choseEmpty = false;
}

export function lendClipboard(realm: Realm): void {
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
    around<{ value: string }>(fields, 'select', (proceed, _, field) => ((choseEmpty = field.value === ''), proceed()));
  }
  around(realm.Selection.prototype, 'addRange', (proceed, [range]) => ((choseEmpty = String(range) === ''), proceed()));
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
    if (selected || handled || choseEmpty) noteEffect('copy');
    else note({ kind: 'failed', what: 'copy', fault: 'unselected', reason: '' });
    return true;
  });
}
