// The documents and shadow roots of the page, closed ones too, and whether anything in them changed.
import { note } from './journal.js';
import { around, type Realm } from './patch.js';

type Root = Document | ShadowRoot;

const known = new Set<Root>();
const shadows = new WeakMap<Element, ShadowRoot>();
const toggledClasses = new Set<string>();
const edited = new Set<Element>();
let changed = false;
let onlyClasses = true;
let watchingEdits = false;

const observer = new MutationObserver(record);

function record(mutations: MutationRecord[]): void {
  changed ||= mutations.length > 0;
  if (!watchingEdits) return;
  for (const { attributeName, oldValue, target } of mutations) {
    const element = (target.nodeType === Node.ELEMENT_NODE ? target : target.parentElement) as Element | null;
    if (element && (!attributeName || element.getAttribute(attributeName) !== oldValue)) edited.add(element);
    onlyClasses &&= attributeName === 'class';
    if (attributeName !== 'class') continue;
    const [before, now] = [oldValue?.match(/\S+/g) ?? ([] as string[]), [...(target as Element).classList]];
    for (const name of [...now, ...before]) if (before.includes(name) !== now.includes(name)) toggledClasses.add(name);
  }
}

export function addRoot(root: Root): void {
  if (known.has(root)) return;
  known.add(root);
  const everything = { subtree: true, childList: true, characterData: true, attributeOldValue: true };
  observer.observe(root, everything);
}

export function roots(): Root[] {
  const isLive = (root: Root): boolean => ('host' in root ? root.host.isConnected : root.defaultView !== null);
  for (const root of known) if (!isLive(root)) known.delete(root);
  return [...known];
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? shadows.get(element);
}

export function takeChanged(): boolean {
  record(observer.takeRecords());
  const answer = changed;
  changed = false;
  return answer;
}

export function watchEdits(): void {
  edited.clear();
  toggledClasses.clear();
  [watchingEdits, onlyClasses] = [true, true];
}

/** Notes edits that cannot show: a class that no style sheet knows, and an element that stays hidden. */
export function noteUnseenEdits(isOtherwiseChanged: boolean): void {
  watchingEdits = false;
  const [first] = edited;
  const isHidden = (element: Element): boolean =>
    element.isConnected && !element.closest('head') && !element.checkVisibility({ visibilityProperty: true });
  if (first && [...edited].every(isHidden))
    note({ kind: 'hidden-edit', element: first.id ? `#${first.id}` : `a <${first.localName}>` });
  edited.clear();
  const styles = toggledClasses.size > 0 ? styleText() : undefined;
  const isStyled = (name: string): boolean =>
    new RegExp(`\\.${CSS.escape(name).replace(/[^\w-]/g, '\\$&')}(?![\\w-])|\\[class`).test(styles ?? '[class');
  const unstyled = [...toggledClasses].filter((name) => !isStyled(name));
  const isAll = onlyClasses && unstyled.length === toggledClasses.size && !isOtherwiseChanged;
  for (const name of unstyled) note({ kind: 'unstyled-class', name, isAll });
  toggledClasses.clear();
}

/** Undefined when a sheet of another origin cannot be read. */
function styleText(): string | undefined {
  const textOf = (sheet: CSSStyleSheet | null): string =>
    [...(sheet?.cssRules ?? [])]
      .map((rule) => ('styleSheet' in rule ? textOf((rule as CSSImportRule).styleSheet) : rule.cssText))
      .join('');
  try {
    return roots()
      .flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets])
      .map(textOf)
      .join('');
  } catch {
    return undefined;
  }
}

export function trackRoots(realm: Realm): void {
  addRoot(realm.document);
  around(realm.Element.prototype, 'attachShadow', (proceed, _, host) => {
    const root = proceed() as ShadowRoot;
    shadows.set(host, root);
    return root;
  });
}

/** The element that a click on this one reaches next: its slot, its parent or its shadow host. */
export function parentOf(element: Element): Element | undefined {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

export function ancestry(element: Element): Element[] {
  const line: Element[] = [];
  for (let next: Element | undefined = element; next; next = parentOf(next)) line.push(next);
  return line;
}

export function styleOf(element: Element, pseudo?: string): CSSStyleDeclaration {
  return getComputedStyle(element, pseudo);
}
