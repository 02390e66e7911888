// A handler that looks for an element which does not exist often gives up without a word.
import { note } from './journal.js';
import { around, type Realm } from './patch.js';

let watching = false;

export function watchLookups(on: boolean): void {
  watching = on;
}

export function trackLookups(realm: Realm): void {
  for (const method of ['closest', 'matches']) {
    around(realm.Element.prototype, method, (proceed, [selector]) => {
      const found = proceed();
      if (watching && !found && /^[#.]/.test(String(selector)))
        note({ kind: 'lookup-missed', selector: String(selector) });
      return found;
    });
  }
  for (const [method, prefix] of [
    ['getElementById', '#'],
    ['querySelector', ''],
    ['querySelectorAll', ''],
  ] as const) {
    around(realm.Document.prototype, method, (proceed, [query]) => {
      const found = proceed() as Partial<NodeList> | null;
      const missed = method === 'querySelectorAll' ? found?.length === 0 : found === null;
      if (watching && missed) note({ kind: 'lookup-missed', selector: prefix + String(query) });
      return found;
    });
  }
}
