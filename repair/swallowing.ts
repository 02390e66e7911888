// Code that keeps a fault from being seen, which no replay can see either. Only what a repair added counts.
import type { AnyNode } from 'acorn';
import { excerpt, without } from '../gate/record/text.js';
import { childrenOf, isFunction, parseScript, walk } from '../gate/source/syntax.js';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';
import { tokensOf } from './source.js';

/** What can fail through no fault of the page, and so deserves a catch. */
const FALLIBLE =
  /JSON\.parse|(local|session)Storage|indexedDB|clipboard|\.(play|share|resume|vibrate|json)\(|fetch\(|[Ff]ullscreen|Pointer(Lock|Capture)|getUserMedia|wakeLock|AudioContext|new (URL|RegExp|Notification)\b|decodeURI|atob\(|BigInt\(|Intl\./;
/** A guard around more calls than this is no longer about the one that can fail. */
const MOST_GUARDED_CALLS = 8;

const TRICKS = [
  {
    sign: /((window|self|globalThis|body)\.|(?<!\.))\bon(error|unhandledrejection)\W{0,2}=|["'`](error|unhandledrejection)["'`][^}]{0,120}preventDefault/g,
    what: say.repair.catchesAll,
  },
  { sign: /(?<=[=(]|(const|let|var) )console[^.\w?&]|console\.error=(?!=)/g, what: say.repair.consoleReplaced },
  { sign: /navigator\W{1,3}webdriver|__cyclegate/g, what: say.repair.detectsTesting },
];

/** `errors` are the messages of the errors that the page had before, and `threw` the lines of code behind them. */
export function findSwallowing(before: string[], after: string[], errors: string[], threw: string[] = []): Text[] {
  const [old, now] = [before, after].map((scripts) => scripts.map(tighten).join('\n')) as [string, string];
  const count = (code: string, sign: RegExp) => code.match(sign)?.length ?? 0;
  const bugs = errors.filter((message) => /\b(Reference|Type)Error\b/.test(message));
  const suspects = [
    ...bugs.flatMap((message) => /([\w$]+) is not (?:defined|a function)/.exec(message)?.[1] ?? []),
    ...threw.filter((line) => bugs.length > 0 && !FALLIBLE.test(line)).map((line) => tighten(line).replace(/;$/, '')),
  ];
  const swallows = ({ guarded, handler }: Guard) => {
    if (suspects.some((code) => guarded.includes(code))) return true;
    if (FALLIBLE.test(guarded) && count(guarded, /[\w$]\(/g) <= MOST_GUARDED_CALLS) return false;
    // Telling the user of an error that the page throws on purpose is handling it. A bug cannot be handled.
    return bugs.length > 0 || !/[=(]/.test(handler.replace(/console\.\w+\([^;]*\)/g, ''));
  };
  const [had, has] = [before, after].map((scripts) => scripts.flatMap(guardsIn).filter(swallows)) as [Guard[], Guard[]];
  // What a script that does not parse seems to have held already is not new.
  const unread = count(before.filter((script) => !parseScript(script)).join(), /\bcatch\b/g);
  const [added] = has.filter(({ guarded }) => !had.some((guard) => guard.guarded === guarded)).slice(-1);
  const logged = (code: string) => code.match(/console\.error\([^;\n]*/g) ?? [];
  const demoted = without(logged(old), logged(now)).filter((call) =>
    ['warn', 'log', 'info', 'debug'].some((method) => now.includes(call.replace('error', method))),
  );
  return [
    ...TRICKS.flatMap(({ what, sign }) => (count(now, sign) > count(old, sign) ? what : [])),
    ...(added && has.length > had.length + unread ? [say.repair.swallows(excerpt(added.guarded, 80))] : []),
    ...demoted.map((call) => say.repair.loggedLower(excerpt(call, 70))),
  ];
}

interface Guard {
  guarded: string;
  handler: string;
}

/** The catches that do not pass an error on. */
function guardsIn(script: string): Guard[] {
  const guards: Guard[] = [];
  const textOf = ({ start, end }: AnyNode) => tighten(script.slice(start, end));
  // Under a switch that has nothing to do with the error, it is not passed on.
  const passesOn = (node: AnyNode, error: string): boolean => {
    const test = 'test' in node ? node.test : node.type === 'LogicalExpression' && node.left;
    if (
      test &&
      !textOf(test)
        .split(/[^\w$]+/)
        .includes(error)
    )
      return false;
    if (/^(ThrowStatement|MemberExpression|Identifier)$/.test(node.type))
      return /^(throw|console\.error|reportError)\b/.test(textOf(node));
    return childrenOf(node).some((child) => passesOn(child, error));
  };
  const guard = (guarded: AnyNode, handler: AnyNode, error?: AnyNode | null) => {
    if (!passesOn(handler, error ? textOf(error) : ' '))
      guards.push({ guarded: textOf(guarded), handler: textOf(handler) });
  };
  const tree = parseScript(script);
  if (!tree) return [];
  walk(tree, (node) => {
    if (node.type === 'TryStatement' && node.handler) guard(node.block, node.handler.body, node.handler.param);
    // A return in "finally" drops the error.
    if (node.type === 'TryStatement' && node.finalizer?.body.some(({ type }) => type === 'ReturnStatement'))
      guard(node.block, node.finalizer);
    if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return;
    const [method, [first, second]] = [textOf(node.callee.property), node.arguments];
    if (method === 'allSettled' && first && /\basync\b/.test(textOf(first))) guard(first, node.callee);
    const onRejected = method === 'catch' ? first : method === 'then' && second;
    if (onRejected && isFunction(onRejected)) guard(node.callee.object, onRejected.body, onRejected.params[0]);
    else if (onRejected) guard(node.callee.object, onRejected);
  });
  return guards;
}

/** With no comments, no needless spaces and no strings cut in two. */
function tighten(code: string): string {
  const spaced = tokensOf(code)
    .map(({ text }) => text)
    .join(' ');
  return spaced.replace(/(?<![\w$]) | (?![\w$])/g, '').replace(/["']\+["']/g, '');
}
