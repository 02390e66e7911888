// Where a handler compares two things, one of which may be what the user typed.
import type { AnyNode } from 'acorn';
import type { RanFunction } from '../record/trail.js';
import { nodeOf, walkRan, type Scripts } from './scripts.js';
import { chainOf, isFunction, walk } from './syntax.js';

export interface Comparison {
  script: string;
  /** Where the statement that holds it begins. */
  offset: number;
  /** Two expressions, neither of which changes anything. */
  sides: [string, string];
}

/** Watching a comparison is slow, so those in a function that ran more blocks than this are left alone. */
const HOT = 300;
const PURE_CALLS =
  /^(get\w+|query\w+|includes|indexOf|trim|to(Lower|Upper)Case|toFixed|parse(Int|Float)|Number|String|join|slice|split|stringify)$/;
const SEARCHES = /^(includes|indexOf|has|startsWith|localeCompare)$/;

export function comparisonsIn(ran: readonly RanFunction[], scripts: Scripts): Comparison[] {
  return ran.flatMap((one) => {
    const root = one.work > HOT ? undefined : nodeOf(one, scripts);
    const source = scripts.get(one.script) ?? '';
    const found: Comparison[] = [];
    if (!root) return [];
    const statements: AnyNode[] = [isFunction(root) ? root.body : root];
    walkRan(root, one, (node) => {
      if (/(Statement|Declaration)$/.test(node.type)) statements.push(node);
      const offset = statements.findLast(({ start, end }) => start <= node.start && node.end <= end)?.start;
      for (const pair of pairsIn(node)) {
        const [left, right] = pair.map((side) => readableIn(side, source));
        if (left && right && offset !== undefined) found.push({ script: one.script, offset, sides: [left, right] });
      }
    });
    return found;
  });
}

function pairsIn(node: AnyNode): [AnyNode, AnyNode][] {
  if (node.type === 'BinaryExpression' && /^([=!]==?|in)$/.test(node.operator)) {
    const { left, right } = node;
    if (right.type === 'Literal' && (typeof right.value !== 'string' || right.value.length < 2)) return [];
    // Letter by letter, as in typed[i] === text[i], the wholes are of more use.
    const isByLetter = left.type === 'MemberExpression' && right.type === 'MemberExpression' && left.computed;
    return [isByLetter && right.computed ? [left.object, right.object] : [left, right]];
  }
  if (node.type === 'SwitchStatement')
    return node.cases.flatMap(({ test }) => (test ? [[node.discriminant, test]] : []));
  if (node.type === 'MemberExpression' && node.computed && /c(om)?m(an)?d/i.test(chainOf(node.object).join()))
    return [[node.object, node.property]];
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression' || !node.arguments[0]) return [];
  const [method, argument] = [chainOf(node.callee).at(-1) ?? '', node.arguments[0]];
  if (method === 'abs' && argument.type === 'BinaryExpression' && argument.operator === '-')
    return [[argument.left, argument.right]];
  return SEARCHES.test(method) ? [[node.callee.object, argument]] : [];
}

/** A field's value that cannot be read safely is known anyway, and stands as an empty text. */
function readableIn(side: AnyNode, source: string): string | undefined {
  const { start, end } = harmlessPartOf(side) ?? {};
  if (start !== undefined) return source.slice(start, end);
  return source.slice(side.start, side.end).includes('.value') ? `''` : undefined;
}

/** The expression itself if reading it twice does no harm. Of `tidy(answer)`, that is `answer`. */
function harmlessPartOf(node: AnyNode): AnyNode | undefined {
  let isHarmless = true;
  walk(node, (part) => {
    if (part.type === 'CallExpression') isHarmless &&= PURE_CALLS.test(chainOf(part.callee).at(-1) ?? '');
    else if (part.type === 'UnaryExpression') isHarmless &&= part.operator !== 'delete';
    else
      isHarmless &&=
        /^(Identifier|Literal|Template(Literal|Element)|(This|Member|Chain|Binary|Logical|Array)Expression)$/.test(
          part.type,
        );
  });
  if (isHarmless) return node;
  return node.type === 'CallExpression' && node.arguments[0] ? harmlessPartOf(node.arguments[0]) : undefined;
}
