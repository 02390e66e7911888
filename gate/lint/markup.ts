import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import { say } from '../../language/say.js';
import type { Finding } from '../findings.js';
import { fault, lineCounter } from './fault.js';

export type Element = Tree.Element;

/** Parsing takes time by the square of the depth, and Chromium flattens what lies deeper than this anyway. */
const MAX_DEPTH = 512;

const OPTIONAL_END_TAGS = new Set(
  'html head body p li dt dd rt rp optgroup option colgroup caption thead tbody tfoot tr td th'.split(' '),
);

/** The elements of a page, in order, and whether its text stops midway. */
export function parseMarkup(html: string, file: string): { elements: Element[]; findings: Finding[] } {
  const open: Element[] = [];
  let endsInsideToken = false;
  let document: Tree.Document;
  try {
    document = parse(html, {
      sourceCodeLocationInfo: true,
      onParseError: ({ code }) => void (endsInsideToken ||= code.startsWith('eof-')),
      treeAdapter: {
        ...defaultTreeAdapter,
        onItemPush(element) {
          if (open.push(element) > MAX_DEPTH) throw new RangeError();
        },
        onItemPop: (element) => void open.splice(open.lastIndexOf(element), 1),
      },
    });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const line = open.at(-1)?.sourceCodeLocation?.startLine;
    return { elements: [], findings: [fault('limit', say.lint.nestedTooDeep(MAX_DEPTH), { file, line })] };
  }

  // Whoever wrote </body> or </html> got to the end, whatever they left open on the way.
  const reachedEnd =
    open.some((element) => element.sourceCodeLocation?.endTag) || /<\/(body|html)>\s*$/i.test(html.slice(-200));
  const unclosed = reachedEnd ? undefined : open.findLast(({ tagName }) => !OPTIONAL_END_TAGS.has(tagName));
  const openedAt = unclosed?.sourceCodeLocation?.startLine ?? 1;
  const inside = unclosed ? say.lint.openElement(unclosed.tagName, openedAt) : say.lint.openToken;
  const line = lineCounter(html)(html.trimEnd().length);
  const findings = endsInsideToken || unclosed ? [fault('truncated', say.lint.cutOff(inside), { file, line })] : [];
  return { elements: elementsUnder(document), findings };
}

/** A <template> keeps its content apart, so its placeholders are not taken for addresses. */
function elementsUnder(parent: Tree.ParentNode): Element[] {
  return parent.childNodes.flatMap((node) => ('tagName' in node ? [node, ...elementsUnder(node)] : []));
}

export function attribute(element: Element, name: string): string | undefined {
  return element.attrs.find((attr) => attr.name === name)?.value;
}

export function textOf(element: Element): string {
  return element.childNodes.map((node) => ('value' in node ? node.value : '')).join('');
}
