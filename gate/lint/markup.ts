import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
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
    return {
      elements: [],
      findings: [
        fault(
          'limit',
          {
            en: `Elements are nested more than ${MAX_DEPTH} deep. Close them.`,
            ko: `요소의 중첩이 ${MAX_DEPTH}단계를 넘습니다. 태그를 닫으세요.`,
          },
          { file, line },
        ),
      ],
    };
  }

  // Whoever wrote </body> or </html> got to the end, whatever they left open on the way.
  const reachedEnd =
    open.some((element) => element.sourceCodeLocation?.endTag) || /<\/(body|html)>\s*$/i.test(html.slice(-200));
  const unclosed = reachedEnd ? undefined : open.findLast(({ tagName }) => !OPTIONAL_END_TAGS.has(tagName));
  const openedAt = unclosed?.sourceCodeLocation?.startLine ?? 1;
  const inside = unclosed
    ? { en: `the <${unclosed.tagName}> of line ${openedAt}`, ko: `${openedAt}번째 줄의 <${unclosed.tagName}> 태그` }
    : { en: 'a tag, comment or script', ko: '태그나 주석, 스크립트' };
  const line = lineCounter(html)(html.trimEnd().length);
  const findings =
    endsInsideToken || unclosed
      ? [
          fault(
            'truncated',
            {
              en: `The page is cut off: it ends inside ${inside.en}.`,
              ko: `페이지가 잘렸습니다. ${inside.ko} 안에서 끝납니다.`,
            },
            { file, line },
          ),
        ]
      : [];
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
