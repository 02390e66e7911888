// A handler that looks for an element which does not exist often gives up without a word.
import { note } from './journal.js';
import { around, type Realm } from './patch.js';

let watching = false;

export function watchLookups(on: boolean): void {
  watching = on;
}

export function trackLookups(realm: Realm): void {
  for (const [method, prefix] of Object.entries({ getElementById: '#', querySelector: '' })) {
    around(realm.Document.prototype, method, (proceed, [query]) => {
      const [found, selector] = [proceed(), prefix + String(query)];
      // A class may rightly be on nothing for now, as `.selected` is.
      if (watching && found === null && /^#[\w-]+$/.test(selector)) note({ kind: 'lookup-missed', selector });
      return found;
    });
  }
}
