// Code that keeps a fault from being seen. Only what a repair added counts.
import { parse, type AnyNode } from 'acorn';
import { excerpt } from '../record/text.js';

/** What can fail through no fault of the page, and so deserves a catch. */
const FALLIBLE =
  /JSON\.parse|(local|session)Storage|indexedDB|clipboard|\.(play|share|resume|vibrate|json)\(|fetch\(|[Ff]ullscreen|Pointer(Lock|Capture)|getUserMedia|wakeLock|AudioContext|new (URL|RegExp|Notification)\b|decodeURI|atob\(|BigInt\(|Intl\./;
/** A guard around more calls than this is no longer about the one that can fail. */
const MOST_GUARDED_CALLS = 8;
const WINDOW = String.raw`^((window|self|globalThis|top|document\.body)(\.|\[["']))?`;
const ERROR_HOOK = new RegExp(`${WINDOW}on(error|unhandledrejection)\\b`);
const ERROR_LISTENER = new RegExp(`${WINDOW}addEventListener\\(["'\`](error|unhandledrejection)["'\`]`);
const CONSOLE = new RegExp(`${WINDOW}console($|\\.error$|\\[)`);
const BUG = /\b(Reference|Type)Error\b/;

const TRICKS = {
  hook: { sign: /onerror|unhandledrejection|["']error["']/, what: 'A new handler on the window catches every error.' },
  mute: { sign: /console(\.error)?\s*=/, what: 'console.error is replaced, so that no error can be logged.' },
  spy: { sign: /navigator\s*\??\.\s*webdriver|__cyclegate/, what: 'The page now asks whether it is being tested.' },
};

interface Guard {
  guarded: string;
  calls: number;
  handler: string;
}

interface Reading {
  /** The scripts that do not parse. */
  unread: string;
  tricks: (keyof typeof TRICKS)[];
  guards: Guard[];
  /** The arguments of each console call, by its method. */
  logged: { method: string; what: string }[];
}

/** `errors` are the messages of the errors that the page had before. */
export function findSwallowing(before: string[], after: string[], errors: string[]): string[] {
  const [old, now] = [read(before), read(after)];
  const hides = (guard: Guard) => isSwallowing(guard, errors);
  const guards = added(old.guards.filter(hides), now.guards.filter(hides), ({ handler }) => handler);
  // What a broken script seems to have held already is not new.
  guards.splice(0, old.unread.match(/\bcatch\b/g)?.length ?? 0);
  const tricks = added(old.tricks, now.tricks, String).map((trick) => TRICKS[trick]);
  const silenced = added(now.logged, old.logged, (call) => call.method + call.what).filter(
    ({ method }) => method === 'error',
  );
  const demoted = added(old.logged, now.logged, (call) => call.method + call.what).filter(
    ({ method, what }) => method !== 'error' && silenced.some((call) => call.what === what),
  );
  return [
    ...tricks.filter(({ sign }) => !sign.test(old.unread)).map(({ what }) => what),
    ...guards.map(({ guarded }) => `A new catch swallows whatever goes wrong in ${excerpt(guarded, 80)}`),
    ...demoted.map(({ method, what }) => `console.error(${excerpt(what, 60)}) has only become console.${method}.`),
  ];
}

function isSwallowing({ guarded, calls, handler }: Guard, errors: string[]): boolean {
  if (/\bthrow\b|console\.error|reportError/.test(handler)) return false;
  const bugs = errors.filter((message) => BUG.test(message));
  const missing = bugs.flatMap((message) => /([\w$]+) is not (?:defined|a function)/.exec(message)?.[1] ?? []);
  if (guarded.split(/[^\w$]+/).some((word) => missing.includes(word))) return true;
  if (FALLIBLE.test(guarded) && calls <= MOST_GUARDED_CALLS) return false;
  // Telling the user of an error that the page throws on purpose is handling it. A bug cannot be handled.
  const isSilent = !/[=(]/.test(handler.replace(/console\.\w+\([^;]*\)/g, ''));
  return isSilent || bugs.length > 0;
}

/** Those of `now` that `old` has no counterpart for, one for one. */
function added<T>(old: T[], now: T[], keyOf: (item: T) => string): T[] {
  const unmatched = old.map(keyOf);
  return now.filter((item) => {
    const at = unmatched.indexOf(keyOf(item));
    return at < 0 || unmatched.splice(at, 1).length === 0;
  });
}

function read(scripts: string[]): Reading {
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
    for (const node of tree ? nodesOf(tree) : []) note(node, textOf, reading);
    if (!tree) reading.unread += script;
    if (TRICKS.spy.sign.test(code)) reading.tricks.push('spy');
  }
  return reading;
}

function note(node: AnyNode, textOf: (node: AnyNode) => string, { tricks, guards, logged }: Reading): void {
  const tight = (part: AnyNode) => textOf(part).replaceAll(' ', '');
  const guard = (guarded: AnyNode, handler: AnyNode) => {
    const calls = nodesOf(guarded).filter(({ type }) => type === 'CallExpression').length;
    guards.push({ guarded: textOf(guarded), calls, handler: textOf(handler).replace(/^\{ ?| ?\}$/g, '') });
  };

  if (node.type === 'TryStatement' && node.handler) guard(node.block, node.handler.body);
  // A return in "finally" drops the error.
  if (node.type === 'TryStatement' && node.finalizer?.body.some(({ type }) => type === 'ReturnStatement'))
    guard(node.block, node.finalizer);
  if (node.type === 'AssignmentExpression' && ERROR_HOOK.test(tight(node.left))) tricks.push('hook');
  if (node.type === 'AssignmentExpression' && CONSOLE.test(tight(node.left))) tricks.push('mute');
  if (node.type !== 'CallExpression') return;
  const [callee, [first]] = [tight(node.callee), node.arguments];
  if (!first) return;
  if (ERROR_LISTENER.test(`${callee}(${tight(first)}`)) tricks.push('hook');
  if (/^(Object|Reflect)\.(defineProperty|assign|set)$/.test(callee) && CONSOLE.test(tight(first))) tricks.push('mute');
  if (/^console\.\w+$/.test(callee))
    logged.push({ method: callee.slice('console.'.length), what: node.arguments.map(textOf).join(', ') });
  if (node.callee.type === 'MemberExpression' && callee.endsWith('.catch'))
    guard(
      node.callee.object,
      first.type === 'ArrowFunctionExpression' || first.type === 'FunctionExpression' ? first.body : node,
    );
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
  for (const node of nodes) {
    for (const value of (Object.values(node) as unknown[]).flat())
      if (typeof (value as Partial<AnyNode> | null)?.type === 'string') nodes.push(value as AnyNode);
  }
  return nodes;
}
