// Reads the many ways to write one assertion as the same thing.
import ts from 'typescript';
import { COMPARES, FINDS, MATCHERS, NARROWS, READS, STATE_FORMS, TIMING_OPTIONS, WAITING_FORMS } from './api.js';
import type { Chain } from './chain.js';
import { bare, descendantsOf, methodCall, NO_ARGS, unawaited, type Args } from './names.js';
import type { Values } from './values.js';

export interface Assertion {
  /** The name that stands for `expect`. A wait for an element has none. */
  expect?: ts.Expression;
  matcher: string;
  isNegated: boolean;
  /** `soft`, `resolves` and `rejects`. */
  manner: string[];
  subject: ts.Expression;
  /** If the subject is a locator. */
  target?: Target;
  expected: readonly ts.Expression[];
  /** Arguments of `expect` itself: a message, or how to poll. */
  extras: readonly ts.Expression[];
  /** It was written as a value that is read and then compared, so it needs no `await` of its own. */
  isReadOnce: boolean;
}

/** A locator at the place where it is used. */
export interface Target {
  chains: Chain[];
  /** The call that looks at it, and the source that gives the locator there. */
  call: ts.Node;
  code: string;
}

/** `locator.method(...rest)`, or the older `page.method(selector, ...rest)`. */
export function targetedCall(
  node: ts.Node,
  values: Values,
  args: Args,
): { target: Target; method: string; rest: readonly ts.Expression[] } | undefined {
  const call = methodCall(node);
  if (!call) return undefined;
  const { receiver, method } = call;
  const chains = values.chainsOf(receiver, args);
  if (chains.length > 0) return { target: { chains, call: node, code: receiver.getText() }, method, rest: call.args };
  const [selector, ...rest] = call.args;
  // What page.evaluate takes first is code.
  const takesSelector = /(^|\.)page$/.test(receiver.getText()) && !method.startsWith('evaluate');
  const value = selector && takesSelector ? values.valueOf(selector, args) : undefined;
  if (!value || !selector) return undefined;
  const chain = { root: 'page', links: [{ method: 'locator', args: [value] }] };
  return {
    target: { chains: [chain], call: node, code: `${receiver.getText()}.locator(${selector.getText()})` },
    method,
    rest,
  };
}

export function assertionIn(node: ts.Node, values: Values, args: Args): Assertion | undefined {
  const call = methodCall(node);
  if (!call) return undefined;
  const found = call.method.startsWith('waitFor') ? waitIn(node, values, args) : expectIn(node, values, args);
  return found?.matcher === 'toBeHidden' ? { ...found, matcher: 'toBeVisible', isNegated: !found.isNegated } : found;
}

function expectIn(node: ts.Node, values: Values, args: Args): Assertion | undefined {
  const { receiver, method: matcher, args: expected } = methodCall(node) as NonNullable<ReturnType<typeof methodCall>>;
  const words: string[] = [];
  let start = receiver;
  for (; ts.isPropertyAccessExpression(start); start = bare(start.expression)) words.push(start.name.text);
  if (!ts.isCallExpression(start) || !start.arguments[0]) return undefined;
  const { receiver: name = start.expression, method: manner } = methodCall(start) ?? {};
  const [definition, ...more] = ts.isIdentifier(name) ? values.names.definitionsOf(name) : [];
  const expect = (definition && more.length === 0 && expectBehind(definition, values)) || name;
  if (expect.getText() !== 'expect' || (manner && !/^(soft|poll)$/.test(manner))) return undefined;

  const [given, ...extras] = start.arguments as unknown as [ts.Expression, ...ts.Expression[]];
  const subject = bare(manner === 'poll' && ts.isArrowFunction(given) && !ts.isBlock(given.body) ? given.body : given);
  const chains = values.chainsOf(subject, args);
  const written: Assertion = {
    ...{ expect, matcher, subject, expected, extras },
    isNegated: words.filter((word) => word === 'not').length % 2 === 1,
    manner: [...words.filter((word) => word !== 'not'), ...(manner ? [manner] : [])],
    target: chains.length > 0 ? { chains, call: node, code: subject.getText() } : undefined,
    isReadOnce: false,
  };
  return asWaiting(written, values, args) ?? written;
}

/** The `expect` of `const patient = expect.configure({ timeout })`. */
export function expectBehind(definition: ts.Node, values: Values): ts.Expression | undefined {
  const value = ts.isVariableDeclaration(definition) ? definition.initializer : undefined;
  const { receiver, method, args: [options, ...more] = [] } = (value && methodCall(value)) ?? {};
  if (receiver?.getText() !== 'expect' || method !== 'configure' || !options || more.length > 0) return undefined;
  const fields = values.valueOf(options, NO_ARGS)?.fields;
  return fields && Object.keys(fields).every((key) => TIMING_OPTIONS.has(key)) ? receiver : undefined;
}

/** `expect(await total.textContent()).toBe('3')` is `await expect(total).toHaveText('3')`, but for the wait. */
function asWaiting(written: Assertion, values: Values, args: Args): Assertion | undefined {
  const isPolled = written.manner.includes('poll');
  const subject = readJustBefore(written.subject, values) ?? written.subject;
  const read = unawaited(subject);
  const call = methodCall(read);
  if (!call || (read === bare(subject) && !isPolled && call.method !== 'url')) return undefined;
  const targeted = targetedCall(read, values, args);
  if (targeted ? !READS.has(call.method) : !/^(url|title)$/.test(call.method)) return undefined;
  const given = targeted?.rest ?? call.args;
  if (given.length !== (call.method === 'getAttribute' ? 1 : 0)) return undefined;

  const compare = written.matcher.replace(/^to(Strict)?Equal$/, 'toBe');
  const [value] = written.expected.map((one) => values.constantOf(one, args));
  const truth = compare === 'toBe' ? value : { toBeTruthy: true, toBeFalsy: false }[compare];
  const manner = written.manner.filter((word) => word !== 'poll');
  const common = { ...written, manner, subject: call.receiver, target: targeted?.target, isReadOnce: !isPolled };
  const [state, matcher] = [STATE_FORMS[call.method], WAITING_FORMS[`${call.method} ${compare}`]];
  if (state && typeof truth === 'boolean')
    return { ...common, matcher: state, expected: [], isNegated: written.isNegated === truth };
  if (matcher) return { ...common, matcher, expected: [...given, ...written.expected] };
  // No assertion waits for this, but a poll does.
  return { ...common, subject: read, target: undefined };
}

/** The value of `text` in `const text = await total.textContent(); expect(text)...`, if that is its only use, and no step lies between. */
export function readJustBefore(subject: ts.Expression, { names }: Values): ts.Expression | undefined {
  const [definition, ...more] = ts.isIdentifier(subject) ? names.definitionsOf(subject) : [];
  if (!definition || more.length > 0 || !ts.isVariableDeclaration(definition) || names.usesOf(definition).length > 1)
    return undefined;
  const [declared, used] = [definition.parent.parent, ts.findAncestor(subject, ts.isStatement)];
  if (declared.parent !== used?.parent || !ts.isBlock(used.parent)) return undefined;
  const between = used.parent.statements.filter(({ pos }) => pos >= declared.end && pos < used.pos);
  return between.every(onlyLooks) ? definition.initializer : undefined;
}

function onlyLooks(statement: ts.Statement): boolean {
  const isLook = (call: ts.CallExpression) => {
    const method = methodCall(call)?.method ?? call.expression.getText();
    return (
      [FINDS, NARROWS, READS, MATCHERS].some((known) => known.has(method)) ||
      COMPARES.test(method) ||
      /^(expect|trim)$/.test(method)
    );
  };
  return (
    (ts.isVariableStatement(statement) || ts.isExpressionStatement(statement)) &&
    descendantsOf(statement).filter(ts.isCallExpression).every(isLook)
  );
}

function waitIn(node: ts.Node, values: Values, args: Args): Assertion | undefined {
  const call = targetedCall(node, values, args);
  if (!call || !/^waitFor(Selector)?$/.test(call.method) || call.rest.length > 1) return undefined;
  const options = call.rest[0] ? values.valueOf(call.rest[0], args)?.fields : {};
  const state = options && (options.state ? options.state.constant : 'visible');
  if (typeof state !== 'string') return undefined;
  return {
    matcher: /tached/.test(state) ? 'toBeAttached' : 'toBeVisible',
    isNegated: state === 'hidden' || state === 'detached',
    ...{ manner: [], subject: node as ts.Expression, target: call.target, expected: [], extras: [], isReadOnce: false },
  };
}
