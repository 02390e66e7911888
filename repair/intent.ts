// What a page's code was about to show when it threw. No exploration has seen it, and a repair must still get there.
import type { AnyNode } from 'acorn';
import { childrenOf, isFunction, parseScript, walk } from '../gate/source/syntax.js';
import type { GateResult } from '../gate/result.js';
import type { Source } from './source.js';

/** The name that an error of V8 is about. */
const CULPRIT = /\((?:reading|setting) '(.+?)'\)|([\w$]+) is not (?:defined|a function|iterable)/;
const SIMPLE = /^(ExpressionStatement|VariableDeclaration|ReturnStatement)$/;
const WRITES = /^[^=]*\.(textContent|innerText|innerHTML)\s*\+?=|^alert\(/;
const REVEALS =
  /hidden\s*=\s*false|remove(Attribute)?\(\W(is-)?hid|display\s*=\s*\W(block|flex|grid)?\W|add\(\W(is-)?(active|show|open|visible)\b|\bshow(Modal|Screen|View|Page|Panel|Section)?\(/;

export interface Intent {
  /** The statement that threw. */
  statement: string;
  /** Its function does nothing else. */
  isAlone: boolean;
  /** How many steps lead to it. */
  steps: number;
  /** For each message or screen that was sure to follow, its texts. */
  sights: string[][];
}

/** One for each uncaught error whose statement can be told for certain. */
export function readIntents(source: Source, { findings, evidence }: GateResult): Intent[] {
  return findings.flatMap(({ rule, severity, message, steps }, index) => {
    const place = evidence[index]?.source;
    if (rule !== 'page-error' || severity !== 'error' || !place) return [];
    const culprit = CULPRIT.exec(message)?.slice(1).join('') ?? '';
    const suspects = source.placed
      .filter(({ file }) => file === place.file)
      .flatMap(({ code, line }) => statementsAt(code, place.line - line, culprit));
    const [suspect, other] = suspects;
    if (!suspect || other) return [];
    const { code, node, following, isAlone } = suspect;
    const sights = following.flatMap((next) => sightsOf(next, code, source));
    return { statement: code.slice(node.start, node.end), isAlone, steps: steps.length, sights };
  });
}

/** A new "?." steps over the statement that threw, or it was all that its function did, and is struck out. */
export function isOnlySkipped({ statement, isAlone }: Intent, before: Source, after: Source): boolean {
  const bare = (code: string) => code.replace(/[\s;]/g, '');
  const plain = (code: string) => code.replace(/\?\.(?=[([])/g, '').replaceAll('?.', '.');
  const [threw, old, now] = [bare(statement), bare(before.scripts.join()), bare(after.scripts.join())];
  if (now.includes(threw)) return false;
  return plain(now).includes(plain(threw)) || (isAlone && now === old.replace(threw, ''));
}

interface Suspect {
  code: string;
  node: AnyNode;
  isAlone: boolean;
  /** The statements that run after it whatever the page's state. */
  following: AnyNode[];
}

/** The innermost statements that name the culprit on a line, which is counted from 0. */
function statementsAt(code: string, line: number, culprit: string): Suspect[] {
  const lines = code.split('\n');
  if (lines[line] === undefined) return [];
  const from = lines.slice(0, line).reduce((sum, { length }) => sum + length + 1, 0);
  const to = from + lines[line].length;
  const search = (parent: AnyNode): Suspect[] =>
    childrenOf(parent).flatMap((node, index, siblings) => {
      if (node.end <= from || node.start >= to) return [];
      const inner = search(node);
      const isSuspect = SIMPLE.test(node.type) && code.slice(node.start, node.end).includes(culprit);
      if (inner.length > 0 || !isSuspect) return inner;
      const rest = /^(Program|BlockStatement)$/.test(parent.type) ? siblings.slice(index + 1) : [];
      const exit = rest.findIndex(mayLeave);
      return { code, node, isAlone: siblings.length === 1, following: exit < 0 ? rest : rest.slice(0, exit) };
    });
  const tree = parseScript(code);
  return tree ? search(tree) : [];
}

function mayLeave(statement: AnyNode): boolean {
  return certainPartsOf(statement, isFunction).some(({ type }) =>
    /^(Return|Throw|Break|Continue)Statement$/.test(type),
  );
}

function sightsOf(statement: AnyNode, code: string, source: Source): string[][] {
  if (statement.type !== 'ExpressionStatement') return [];
  const isUncertain = (node: AnyNode) => isFunction(node) || /^(Conditional|Logical)Expression$/.test(node.type);
  const parts = certainPartsOf(statement, isUncertain);
  // Up to any function in it, whose code runs later or never.
  const text = code.slice(statement.start, statement.end).replace(/(=>|\bfunction\b)[^]*/, '');
  if (WRITES.test(text)) {
    const { expression } = statement;
    const written = certainPartsOf(
      expression.type === 'AssignmentExpression' ? expression.right : (childrenOf(expression)[1] ?? expression),
      (node) => isUncertain(node) || /^(Call|Member)Expression$/.test(node.type),
    );
    const words = written.flatMap(stringIn).filter((one) => !/[<>"=&]/.test(one) && /\p{L}{2}/u.test(one));
    return words.length > 0 ? [words] : [];
  }
  const names = parts.flatMap((node) => (node.type === 'Identifier' ? node.name : stringIn(node)));
  const screens = REVEALS.test(text) ? names.map((name) => source.textsWithin(name.replace(/^#/, ''))) : [];
  return screens.filter((texts) => texts.length > 0);
}

function certainPartsOf(root: AnyNode, isLeftOut: (node: AnyNode) => boolean): AnyNode[] {
  const parts: AnyNode[] = [];
  walk(root, (node) => !isLeftOut(node) && parts.push(node) > 0);
  return parts;
}

function stringIn(node: AnyNode): string[] {
  if (node.type === 'TemplateElement') return [node.value.cooked ?? ''];
  return node.type === 'Literal' && typeof node.value === 'string' ? [node.value] : [];
}
