// Whether the style sheets have changed. A page can restyle itself through them with no edit of anything that shows.
import { hash } from '../record/text.js';
import { afterGet, afterSet, around, type Realm } from './patch.js';

let edits = 0;

export function sheetsHash(): number {
  const sources = [...document.styleSheets].map(({ href, disabled, ownerNode }) =>
    disabled ? '' : (href ?? hash(ownerNode?.textContent ?? '')),
  );
  return hash(sources.join(), edits);
}

/** What the probe does to the style sheets is no edit of the page's. */
export function uncounted(work: () => void): void {
  const before = edits;
  work();
  edits = before;
}

export function trackSheets(realm: Realm): void {
  const edited = (): void => void edits++;
  const { prototype } = realm.CSSStyleSheet;
  for (const method of ['replace', 'replaceSync', 'deleteRule'])
    around(prototype, method, (proceed) => (edited(), proceed()));
  around(prototype, 'insertRule', (proceed, _, sheet) => {
    const index = proceed() as number;
    // A library inserts a rule ahead of the class that it is for, and that class is seen in the markup.
    if (appliesNow(sheet.cssRules[index], realm)) edited();
    return index;
  });
  afterSet(realm.Document.prototype, 'adoptedStyleSheets', edited);
  // A write to a rule cannot be watched, so whoever asks for one is taken to write.
  afterGet(realm.CSSStyleRule.prototype, 'style', edited);
}

function appliesNow(rule: CSSRule | undefined, realm: Realm): boolean {
  try {
    return rule instanceof realm.CSSStyleRule && realm.document.querySelector(rule.selectorText) !== null;
  } catch {
    return false;
  }
}
