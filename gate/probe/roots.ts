// The documents and shadow roots of the page, closed ones too, and whether anything in them changed.
import { rememberShadow } from '../../page/tree.js';
import { around, type Realm } from './patch.js';

type Root = Document | ShadowRoot;

const known = new Set<Root>();
let edits = 0;

const observer = new MutationObserver(() => edits++);

export function addRoot(root: Root): void {
  if (known.has(root)) return;
  known.add(root);
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}

export function roots(): Root[] {
  const isLive = (root: Root): boolean => ('host' in root ? root.host.isConnected : root.defaultView !== null);
  for (const root of known) if (!isLive(root)) known.delete(root);
  return [...known];
}

/** Goes up whenever the page has been edited. */
export function revision(): number {
  return (edits += observer.takeRecords().length);
}

export function trackRoots(realm: Realm): void {
  addRoot(realm.document);
  around(realm.Element.prototype, 'attachShadow', (proceed, _, host) => {
    const root = proceed() as ShadowRoot;
    rememberShadow(host, root);
    return root;
  });
}
