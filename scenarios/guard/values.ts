// Works out, without running anything, which expressions are constants and which are locators.
import ts from 'typescript';
import { literal } from '../../gate/evidence/spec-file.js';
import { FINDS, NARROWS, TIMING_OPTIONS } from './api.js';
import { sourceOf, type Chain, type Value } from './chain.js';
import { functionIn, initializerOf, isEmptyDeclaration, isPath } from './declarations.js';
import { bare, isReference, methodCall, NO_ARGS, type Args, type Bound, type Names } from './names.js';

const DEEPEST = 12;

export class Values {
  /** The definitions that have been put in place of a name. */
  readonly inlined = new Set<ts.Node>();
  /** Names inside a locator that stand for something else, and could not be resolved. */
  readonly unresolved: Bound[] = [];
  private depth = 0;

  constructor(readonly names: Names) {}

  /** Several if the name has several definitions, and none if it is no locator. */
  chainsOf(expression: ts.Expression, args: Args): Chain[] {
    const node = bare(expression);
    const call = methodCall(node);
    if (!call || !(FINDS.has(call.method) || NARROWS.has(call.method)))
      return this.through(node, args, (bound) => this.chainsOf(bound.node, bound.args));
    const values = call.args.map((arg) => this.valueOf(arg, args));
    if (!values.every((value) => value !== undefined)) return [];
    const inner = this.chainsOf(call.receiver, args);
    const bases = inner.length > 0 || !FINDS.has(call.method) ? inner : this.rootOf(call.receiver, args);
    return bases.map(({ root, links }) => ({ root, links: [...links, { method: call.method, args: values }] }));
  }

  rootOf(node: ts.Expression, args: Args): Chain[] {
    const source = this.valueOf(node, args)?.source;
    return source === undefined ? [] : [{ root: /(^|\.)page$/.test(source) ? 'page' : source, links: [] }];
  }

  /** Undefined if evaluating it could do something. */
  valueOf(expression: ts.Expression, args: Args): Value | undefined {
    const node = bare(expression);
    const constant = this.constantOf(node, args);
    if (constant !== undefined)
      return { constant, source: typeof constant === 'string' ? literal(constant) : String(constant) };
    const [chain, ...rivals] = this.chainsOf(node, args);
    if (chain) return rivals.length === 0 ? { chain, source: sourceOf(chain) } : undefined;
    if (ts.isObjectLiteralExpression(node)) return this.objectOf(node, args);
    const given = this.argumentFor(node, args);
    if (given) return this.valueOf(given.node, given.args);
    const timing = this.timingBehind(node);
    if (timing) return timing;
    if (isPath(node)) return (this.unresolved.push({ node, args }), { source: node.getText().replace(/\s/g, '') });

    const [parts, join] = partsOf(node) ?? [];
    const sources = parts?.map((part) => this.valueOf(part, args)?.source);
    return join && sources?.every((source) => source !== undefined) ? { source: join(sources) } : undefined;
  }

  constantOf(expression: ts.Expression, args: Args): Value['constant'] {
    const node = bare(expression);
    if (ts.isStringLiteralLike(node)) return node.text;
    if (ts.isNumericLiteral(node)) return Number(node.text);
    if (ts.isRegularExpressionLiteral(node)) return regExpOf(node.text);
    if (node.kind === ts.SyntaxKind.TrueKeyword || node.kind === ts.SyntaxKind.FalseKeyword)
      return node.kind === ts.SyntaxKind.TrueKeyword;
    if (ts.isTemplateExpression(node)) {
      const parts = node.templateSpans.map((span) => this.constantOf(span.expression, args));
      if (parts.includes(undefined)) return undefined;
      return node.head.text + node.templateSpans.map((span, index) => `${parts[index]}${span.literal.text}`).join('');
    }
    if (!isReference(node)) return undefined;
    const constants = this.through(
      node,
      args,
      (bound) => [this.constantOf(bound.node, bound.args)].filter((one) => one !== undefined),
      1,
    );
    return constants[0];
  }

  /** What the call that is being looked into gave for this parameter. */
  argumentFor(node: ts.Expression, args: Args): Bound | undefined {
    const [definition, ...more] = args.size > 0 && ts.isIdentifier(node) ? this.names.definitionsOf(node) : [];
    return definition && more.length === 0 ? args.get(definition) : undefined;
  }

  /** Each function that a call may reach, with its parameters bound to those arguments that can do nothing. */
  calleesOf(
    call: ts.CallExpression,
    args: Args,
  ): { definition: ts.Node; callee: ts.FunctionLikeDeclaration; args: Args }[] {
    const name = bare(call.expression);
    return (
      isReference(name) && !call.arguments.some(ts.isSpreadElement) ? this.names.definitionsOf(name) : []
    ).flatMap((definition) => {
      const callee = functionIn(definition);
      if (!callee?.body || /\barguments\b/.test(callee.body.getText())) return [];
      const bound = callee.parameters.flatMap((parameter, index): [ts.Node, Bound][] => {
        const node = call.arguments[index] ?? parameter.initializer;
        const isPlain =
          ts.isIdentifier(parameter.name) &&
          !parameter.dotDotDotToken &&
          this.names.definitionsOf(parameter.name).length === 1;
        return node && isPlain && this.valueOf(node, args) ? [[parameter, { node, args }]] : [];
      });
      return [{ definition, callee, args: new Map(bound) }];
    });
  }

  /** Reads each definition of a name, or the body of a helper. Nothing, unless every one of them gives something. */
  private through<Item>(node: ts.Expression, args: Args, read: (bound: Bound) => Item[], atMost = Infinity): Item[] {
    if (this.depth > DEEPEST) return [];
    this.depth++;
    try {
      const meanings = this.meaningsOf(node, args);
      if (meanings.length > atMost) return [];
      const items = meanings.map(({ bound }) => (bound ? read(bound) : []));
      if (items.some((some) => some.length === 0)) return [];
      for (const { definition } of meanings) this.inlined.add(definition);
      return items.flat();
    } finally {
      this.depth--;
    }
  }

  private meaningsOf(node: ts.Expression, args: Args): { definition: ts.Node; bound?: Bound }[] {
    if (ts.isCallExpression(node)) {
      if (!isPath(bare(node.expression))) return [];
      return this.calleesOf(node, args).map(({ definition, callee, args: inner }) => {
        const result = inner.size >= node.arguments.length ? this.resultOf(callee) : undefined;
        return { definition, bound: result && { node: result, args: inner } };
      });
    }
    if (!isReference(node) || !isPath(node)) return [];
    const given = this.argumentFor(node, args);
    if (given) return [{ definition: node, bound: given }];
    return this.names
      .definitionsOf(node)
      .filter((definition) => !isEmptyDeclaration(definition))
      .map((definition) => {
        const value = ts.isGetAccessor(definition) ? this.resultOf(definition) : initializerOf(definition);
        return {
          definition,
          bound: value && { node: value, args: ts.isVariableDeclaration(definition) ? args : NO_ARGS },
        };
      });
  }

  /** What a function returns, if it does nothing else. */
  resultOf({ body, parameters }: ts.FunctionLikeDeclaration): ts.Expression | undefined {
    const isPlain = ({ name, initializer }: ts.VariableDeclaration | ts.ParameterDeclaration) =>
      ts.isIdentifier(name) && (!initializer || this.valueOf(initializer, NO_ARGS));
    if (!body || !parameters.every(isPlain)) return undefined;
    if (!ts.isBlock(body)) return body;
    const last = body.statements.at(-1);
    const isIdle = body.statements
      .slice(0, -1)
      .every((one) => ts.isVariableStatement(one) && one.declarationList.declarations.every(isPlain));
    return isIdle && last && ts.isReturnStatement(last) ? last.expression : undefined;
  }

  /** The value of `PATIENT`, after `const PATIENT = { timeout: 9000 }`. */
  private timingBehind(node: ts.Expression): Value | undefined {
    const [definition, ...more] = isReference(node) && isPath(node) ? this.names.definitionsOf(node) : [];
    const written = definition && more.length === 0 ? initializerOf(definition) : undefined;
    const object = written && bare(written);
    if (!object || !ts.isObjectLiteralExpression(object) || object.properties.length === 0) return undefined;
    const isTiming = (property: ts.ObjectLiteralElementLike) =>
      ts.isPropertyAssignment(property) &&
      TIMING_OPTIONS.has(property.name.getText()) &&
      this.constantOf(property.initializer, NO_ARGS) !== undefined;
    if (!object.properties.every(isTiming)) return undefined;
    for (const property of object.properties) this.inlined.add(property);
    return this.objectOf(object, NO_ARGS);
  }

  private objectOf({ properties }: ts.ObjectLiteralExpression, args: Args): Value | undefined {
    const entries: [string, Value][] = [];
    for (const property of properties) {
      const node = initializerOf(property);
      const value = node && this.valueOf(node, args);
      if (!value || !property.name || ts.isComputedPropertyName(property.name)) return undefined;
      entries.push([(property.name as ts.Identifier).text, value]);
    }
    const sources = entries.map(([key, { source }]) => `${/^\w+$/.test(key) ? key : literal(key)}: ${source}`);
    return { fields: Object.fromEntries(entries), source: `{ ${sources.sort().join(', ')} }` };
  }
}

/** The ways to combine values that can do nothing themselves. */
function partsOf(node: ts.Expression): [readonly ts.Expression[], (sources: string[]) => string] | undefined {
  if (ts.isArrayLiteralExpression(node)) return [node.elements, (items) => `[${items.join(', ')}]`];
  if (ts.isElementAccessExpression(node))
    return [[node.expression, node.argumentExpression], ([list, at]) => `${list}[${at}]`];
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken)
    return [[node.operand], ([value]) => `-${value}`];
  if (ts.isBinaryExpression(node) && /^[-+*/]$/.test(node.operatorToken.getText()))
    return [[node.left, node.right], (sides) => `(${sides.join(` ${node.operatorToken.getText()} `)})`];
  if (ts.isNewExpression(node) && node.expression.getText() === 'RegExp')
    return [node.arguments ?? [], (given) => `new RegExp(${given.join(', ')})`];
  if (!ts.isTemplateExpression(node)) return undefined;
  const texts = node.templateSpans.map((span) => literal(span.literal.text));
  const join = (values: string[]) =>
    `(${[literal(node.head.text), ...values.flatMap((value, index) => [value, texts[index]])].join(' + ')})`;
  return [node.templateSpans.map((span) => span.expression), join];
}

function regExpOf(text: string): RegExp | undefined {
  try {
    return new RegExp(text.slice(1, text.lastIndexOf('/')), text.slice(text.lastIndexOf('/') + 1));
  } catch {
    return undefined;
  }
}
