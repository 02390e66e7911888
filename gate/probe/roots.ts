// The documents and shadow roots of the page, closed ones too, and whether anything in them changed.
import { rememberShadow } from '../../page/tree.js';
import { around, type Realm } from './patch.js';

type Root = Document | ShadowRoot;

const MOST_REWRITES = 50;

const known = new Set<Root>();
const rewritten = new Set<Node>();
let edits = 0;

/** What was worked out from an element's attributes. An entry goes when one of them changes. */
export let fromAttributes = new WeakMap<Node, unknown>();

const observer = new MutationObserver(record);

function record(mutations: MutationRecord[]): void {
  edits += mutations.length;
  for (const { type, target, addedNodes } of mutations) {
    if (type === 'attributes') fromAttributes.delete(target);
    else if (rewritten.size < MOST_REWRITES) rewritten.add(target);
    // What was out of the document may have changed unobserved.
    for (const node of addedNodes) if (fromAttributes.has(node)) fromAttributes = new WeakMap();
  }
}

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
  record(observer.takeRecords());
  return edits;
}

/** How many elements have had their content written since this was last called, even if it is as it was. */
export function takeRewrites(): number {
  revision();
  const { size } = rewritten;
  rewritten.clear();
  return size;
}

export function trackRoots(realm: Realm): void {
  addRoot(realm.document);
  around(realm.Element.prototype, 'attachShadow', (proceed, _, host) => {
    const root = proceed() as ShadowRoot;
    rememberShadow(host, root);
    return root;
  });
}
