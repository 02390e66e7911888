// How a page's scripts deal with errors: what they catch, hook and log.
import { parse, type AnyNode } from 'acorn';
import { childrenOf, isFunction } from '../gate/source/syntax.js';

const WINDOW = String.raw`^((window|self|globalThis|top|document\.body)(\.|\[["']))?`;
const ERROR_HOOK = new RegExp(`${WINDOW}on(error|unhandledrejection)\\b`);
const LISTENS = new RegExp(`${WINDOW}addEventListener$`);
const CONSOLE = new RegExp(`${WINDOW}console($|\\.error$|\\[)`);
const ERROR_EVENT = /["'`](error|unhandledrejection)["'`]/;
const REPORTS = /\bthrow\b|console\.error|reportError/;
export const ASKS_IF_TESTED = /navigator\s*\??\.\s*webdriver|__cyclegate/;

export interface Guard {
  guarded: string;
  calls: number;
  handler: string;
  /** The handler passes the error on, and not only when some switch is set. */
  reports: boolean;
}

interface Reading {
  /** The scripts that do not parse. */
  unread: string;
  tricks: ('hook' | 'mute' | 'spy')[];
  guards: Guard[];
  /** The arguments of each console call, by its method. */
  logged: { method: string; what: string }[];
}

export function readHandlers(scripts: string[]): Reading {
  const reading: Reading = { unread: '', tricks: [], guards: [], logged: [] };
  for (const script of scripts) {
    const comments: [number, number][] = [];
    const tree = parseAny(script, comments);
    // Blanked, so that a comment is neither a handler nor a fallible call, and every offset holds.
    const parts = comments.map(
      ([from, to], index) => script.slice(comments[index - 1]?.[1], from) + ' '.repeat(to - from),
    );
    const code = parts.join('') + script.slice(comments.at(-1)?.[1]);
    const textOf = (node: AnyNode) => code.slice(node.start, node.end).replace(/\s+/g, ' ');
    const nodes = tree ? nodesOf(tree) : [];
    const spelling = { textOf, tight: spellerFor(nodes, textOf), namesErrors: ERROR_EVENT.test(code) };
    for (const node of nodes) note(node, spelling, reading);
    if (!tree) reading.unread += script;
    if (ASKS_IF_TESTED.test(code)) reading.tricks.push('spy');
  }
  return reading;
}

interface Spelling {
  textOf: (node: AnyNode) => string;
  /** With no spaces, no strings cut in two, and no other name for the window or the console. */
  tight: (node: AnyNode) => string;
  /** An error event is named somewhere in the script. */
  namesErrors: boolean;
}

function spellerFor(nodes: AnyNode[], textOf: Spelling['textOf']): Spelling['tight'] {
  const aliases = new Map<string, string>();
  for (const node of nodes) {
    if (node.type !== 'VariableDeclarator' || !node.init || node.init.end - node.init.start > 20) continue;
    const meant = /^(?:window\.)?(window|self|globalThis|console)$/.exec(textOf(node.init))?.[1];
    if (meant) aliases.set(textOf(node.id), meant);
  }
  return (node) =>
    textOf(node)
      .replaceAll(' ', '')
      .replace(/["']\+["']/g, '')
      .replace(/^[\w$]+/, (name) => aliases.get(name) ?? name);
}

/** A handler that is written out and cancels nothing leaves the error for all to see. */
function mayCancel(handler: AnyNode | undefined, textOf: Spelling['textOf']): boolean {
  if (!handler || !isFunction(handler) || handler.body.type !== 'BlockStatement') return true;
  return /preventDefault|returnValue|\breturn\b(?! ?(false|;|\}))/.test(textOf(handler));
}

function passesOn(handler: AnyNode, error: AnyNode | null | undefined, textOf: Spelling['textOf']): boolean {
  const test = 'test' in handler ? handler.test : handler.type === 'LogicalExpression' && handler.left;
  if (
    test &&
    !(
      error &&
      textOf(test)
        .split(/[^\w$]+/)
        .includes(textOf(error))
    )
  )
    return false;
  const parts = childrenOf(handler);
  if (/^(ThrowStatement|MemberExpression|Identifier)$/.test(handler.type)) return REPORTS.test(textOf(handler));
  return parts.some((part) => passesOn(part, error, textOf));
}

function note(node: AnyNode, { textOf, tight, namesErrors }: Spelling, { tricks, guards, logged }: Reading): void {
  const guard = (guarded: AnyNode, handler: AnyNode, error?: AnyNode | null) => {
    const calls = nodesOf(guarded).filter(({ type }) => type === 'CallExpression').length;
    guards.push({
      guarded: textOf(guarded),
      calls,
      handler: textOf(handler).replace(/^\{ ?| ?\}$/g, ''),
      reports: passesOn(handler, error, textOf),
    });
  };

  if (node.type === 'TryStatement' && node.handler) guard(node.block, node.handler.body, node.handler.param);
  // A return in "finally" drops the error.
  if (node.type === 'TryStatement' && node.finalizer?.body.some(({ type }) => type === 'ReturnStatement'))
    guard(node.block, node.finalizer);
  if (node.type === 'AssignmentExpression' && ERROR_HOOK.test(tight(node.left)) && mayCancel(node.right, textOf))
    tricks.push('hook');
  if (node.type === 'AssignmentExpression' && CONSOLE.test(tight(node.left))) tricks.push('mute');
  if (node.type === 'VariableDeclarator' && node.init?.type === 'ObjectExpression' && textOf(node.id) === 'console')
    tricks.push('mute');
  if (node.type !== 'CallExpression') return;
  const [callee, [first, second]] = [tight(node.callee), node.arguments];
  if (!first) return;
  const hearsErrors = first.type === 'Identifier' ? namesErrors : ERROR_EVENT.test(tight(first));
  if (LISTENS.test(callee) && hearsErrors && mayCancel(second, textOf)) tricks.push('hook');
  if (/^(Object|Reflect)\.(defineProperty|assign|set)$/.test(callee) && CONSOLE.test(tight(first))) tricks.push('mute');
  if (/^console\.\w+$/.test(callee))
    logged.push({ method: callee.slice('console.'.length), what: node.arguments.map(textOf).join(', ') });
  if (callee === 'Promise.allSettled' && /\basync\b/.test(textOf(first))) guard(first, node.callee);
  const onRejected = callee.endsWith('.catch') ? first : callee.endsWith('.then') && second;
  if (node.callee.type !== 'MemberExpression' || !onRejected) return;
  if (isFunction(onRejected)) guard(node.callee.object, onRejected.body, onRejected.params[0]);
  else guard(node.callee.object, node);
}

function parseAny(script: string, comments: [number, number][]): AnyNode | undefined {
  for (const sourceType of ['script', 'module'] as const) {
    try {
      comments.length = 0;
      const onComment = (_: boolean, __: string, from: number, to: number) => void comments.push([from, to]);
      return parse(script, { ecmaVersion: 'latest', sourceType, allowReturnOutsideFunction: true, onComment });
    } catch {
      // The other sort may parse.
    }
  }
  return undefined;
}

function nodesOf(root: AnyNode): AnyNode[] {
  const nodes = [root];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}
