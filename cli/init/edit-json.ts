// Changes JSON with comments in place. jsonc-parser's own modify() drops the comments around a key that it removes,
// and moves one that ends the last line onto a key that it adds. So only its parser is used.
import { applyEdits, createScanner, getNodeValue, parseTree, type Edit, type Node } from 'jsonc-parser';

type Section = Record<string, unknown>;

/** The text of an object, edited to hold `wanted`. Comments, layout and all that is already as wanted stay. */
export function editJson(text: string, wanted: Section): string {
  for (;;) {
    const edits = nextEdits(text, parseTree(text, [], { allowTrailingComma: true }) as Node, wanted);
    if (!edits) return text;
    text = applyEdits(text, edits);
  }
}

/** Those for the first difference. */
function nextEdits(text: string, object: Node, wanted: Section): Edit[] | undefined {
  const properties = object.children ?? [];
  const keyOf = (property: Node) => property.children?.[0]?.value as string;
  const unwanted = properties.find((property) => wanted[keyOf(property)] === undefined);
  if (unwanted) return removal(text, object, unwanted);
  for (const [key, value] of Object.entries(wanted).filter(([, value]) => value !== undefined)) {
    // Of a key that is there twice, the last counts.
    const node = properties.findLast((property) => keyOf(property) === key)?.children?.[1];
    if (!node) return insertion(text, object, key, value);
    if (node.type === 'object' && isSection(value)) {
      const edits = nextEdits(text, node, value);
      if (edits) return edits;
    } else if (!isSame(getNodeValue(node), value)) {
      return [replacement(text, node, JSON.stringify(value))];
    }
  }
  return undefined;
}

function insertion(text: string, object: Node, key: string, value: unknown): Edit[] {
  const last = object.children?.at(-1);
  const closing = endOf(object) - 1;
  const end = text.slice(0, closing).trimEnd().length;
  const isOneLine = last !== undefined && !text.slice(end, closing).includes('\n');
  const [outer, unit] = [indentAt(text, object.offset), /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '];
  const indent =
    last && text.slice(object.offset, last.offset).includes('\n') ? indentAt(text, last.offset) : outer + unit;
  const lineBreak = lineBreakOf(text);
  const property = isOneLine
    ? ` "${key}": ${JSON.stringify(value)}`
    : `\n"${key}": ${JSON.stringify(value, null, unit)}`.replaceAll('\n', lineBreak + indent);
  const hasComma = last !== undefined && commaBetween(text, endOf(last), closing) !== undefined;
  const ending = hasComma ? ',' : !last && !text.slice(end, closing).includes('\n') ? lineBreak + outer : '';
  return [
    ...(last && !hasComma ? [{ offset: endOf(last), length: 0, content: ',' }] : []),
    { offset: end, length: 0, content: property + ending },
  ];
}

function removal(text: string, object: Node, property: Node): Edit[] {
  const siblings = object.children ?? [];
  const [before, after] = [-1, 1].map((step) => siblings[siblings.indexOf(property) + step]);
  const comma =
    commaBetween(text, endOf(property), after?.offset ?? endOf(object)) ??
    (before && commaBetween(text, endOf(before), property.offset));
  const edit = replacement(text, property, '');
  const lineStart = /\r?\n[ \t]*$/.exec(text.slice(0, property.offset))?.[0];
  if (lineStart && !edit.content && /^,?\r?\n/.test(text.slice(endOf(property))))
    Object.assign(edit, { offset: edit.offset - lineStart.length, length: edit.length + lineStart.length });
  return [edit, ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: '' }])];
}

/** Comments inside the node go before what takes its place. */
function replacement(text: string, { offset, length }: Node, content: string): Edit {
  const [old, comments] = [text.slice(offset, offset + length), [] as string[]];
  const scanner = createScanner(old);
  for (scanner.scan(); scanner.getTokenOffset() < old.length; scanner.scan()) {
    const token = old.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (token.startsWith('/')) comments.push(token + lineBreakOf(text) + indentAt(text, offset));
  }
  return { offset, length, content: comments.join('') + content };
}

function commaBetween(text: string, start: number, end: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(start);
  scanner.scan();
  const offset = scanner.getTokenOffset();
  return offset < end && text[offset] === ',' ? offset : undefined;
}

const endOf = ({ offset, length }: Node) => offset + length;
const lineBreakOf = (text: string) => (text.includes('\r\n') ? '\r\n' : '\n');
const indentAt = (text: string, offset: number) =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
const isSection = (value: unknown): value is Section =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
/** The parser's objects have no prototype. */
const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
