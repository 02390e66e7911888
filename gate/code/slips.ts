// Slips in a handler that explain why a click shows nothing. Alone they prove nothing; the silence comes first.
import type { AnyNode } from 'acorn';
import { excerpt } from '../record/text.js';
import type { RanFunction } from '../record/trail.js';
import { isPainting, PURE_CALLS } from './reading.js';
import { nodeOf, parsedScript, walkRan, type Scripts } from './scripts.js';
import { chainOf, isFunction, variablesIn, walk } from './syntax.js';

const GROWS = /^(push|pop|shift|unshift|splice|reverse|delete)$/;

/** The handler works something out and throws it away, as in `list.toSorted()`, `n == 0` or a second `let n`. */
export function wastedWork(ran: readonly RanFunction[], scripts: Scripts): string | undefined {
  for (const one of ran) {
    const root = nodeOf(one, scripts);
    const source = scripts.get(one.script) ?? '';
    const textOf = ({ start, end }: AnyNode): string => source.slice(start, end);
    const wasted: AnyNode[] = [];
    if (!root) continue;
    const isUsed = (name: string): boolean =>
      source.slice(root.start, root.end).split(new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`))
        .length > 2;
    walkRan(root, one, (node) => {
      if (node.type === 'ExpressionStatement' && !node.directive && isIdle(node.expression)) wasted.push(node);
      if (
        node.type === 'AssignmentExpression' &&
        isFunction(root) &&
        root.params.flatMap(variablesIn).includes(textOf(node.left))
      ) {
        if (
          !source.slice(node.end, root.end).includes(textOf(node.left)) &&
          !textOf(node.right).includes(textOf(node.left))
        )
          wasted.push(node);
      }
      if (node.type !== 'VariableDeclarator' || node.id.type !== 'Identifier' || isUsed(node.id.name)) return;
      if (isDeclaredAround(root, node.id.name, one.script, scripts)) wasted.push(node);
    });
    if (wasted[0]) return excerpt(textOf(wasted[0]), 50);
  }
  return undefined;
}

/** Whether a variable of this name belongs to a script, or to a function that holds `inner`. */
function isDeclaredAround(inner: AnyNode, name: string, script: string, scripts: Scripts): boolean {
  let isDeclared = false;
  for (const id of scripts.keys()) {
    const { tree } = parsedScript(id, scripts);
    if (!tree) continue;
    walk(tree, (node) => {
      isDeclared ||= node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && node.id.name === name;
      const holdsInner = id === script && node !== inner && node.start <= inner.start && inner.end <= node.end;
      return holdsInner || (node !== inner && /^(Program|VariableDeclaration)$/.test(node.type));
    });
  }
  return isDeclared;
}

function isIdle(node: AnyNode): boolean {
  if (node.type === 'CallExpression')
    return node.callee.type === 'MemberExpression' && PURE_CALLS.has(chainOf(node.callee).at(-1) ?? '');
  // Reading offsetWidth is how a page restarts an animation.
  if (node.type === 'MemberExpression') return !/^(offset|client|scroll)/.test(chainOf(node).at(-1) ?? '');
  if (node.type === 'UnaryExpression') return node.operator === '!' && isIdle(node.argument);
  return node.type === 'Identifier' || node.type === 'BinaryExpression' || isFunction(node);
}

/** In `onclick="clear()"` the name finds document.clear, so the page's function of that name never runs. */
export function shadowedCall(ran: readonly RanFunction[], scripts: Scripts): string | undefined {
  // A function that only hands on to the browser's one of the same name is not missed.
  const isOwn = (name: string): boolean =>
    [...scripts.keys()].some((id) => {
      const own = parsedScript(id, scripts).named.get(name);
      return own !== undefined && !scripts.get(id)?.slice(own.start, own.end).includes(`document.${name}(`);
    });
  return ran
    .flatMap(({ script }) => /^\s*(\w+)\([^()]*\);?\s*$/.exec(scripts.get(script) ?? '')?.[1] ?? [])
    .find((name) => isOwn(name) && ran.every((one) => one.script === ran[0]?.script));
}

/** `onclick="save"` names a function of the page, and never calls it. */
export function uncalledName(ran: readonly RanFunction[], scripts: Scripts): string | undefined {
  return ran
    .flatMap(({ script }) => /^\s*(\w+);?\s*$/.exec(scripts.get(script) ?? '')?.[1] ?? [])
    .find(
      (name) =>
        ran.every((one) => one.name !== name) &&
        [...scripts.keys()].some((id) => parsedScript(id, scripts).named.has(name)),
    );
}

/** The handler counts something up or down but does not redraw it, as other code that does the same takes care to. */
export function missingRedraw(
  ran: readonly RanFunction[],
  scripts: Scripts,
): { what: string; redraw: string } | undefined {
  const parsed = [...scripts.keys()].map((id) => parsedScript(id, scripts));
  const functions = parsed.flatMap((script) => script.functions);
  const named = new Map(parsed.flatMap((script) => [...script.named]));
  for (const one of ran) {
    const root = nodeOf(one, scripts);
    for (const what of root ? countedIn(root, one) : []) {
      const others = functions.filter((other) => other !== root && countedIn(other, { skipped: [] }).includes(what));
      const called = others.flatMap((other) => callsIn(other));
      const redraw = called.find((name) => !ran.some((other) => other.name === name) && shows(named.get(name), what));
      if (redraw) return { what, redraw };
    }
  }
  return undefined;
}

function countedIn(root: AnyNode, ran: Pick<RanFunction, 'skipped'>): string[] {
  const targets: AnyNode[] = [];
  walkRan(root, ran, (node) => {
    if (node.type === 'UpdateExpression') targets.push(node.argument);
    if (node.type === 'AssignmentExpression') {
      const [name = ''] = chainOf(node.left);
      if (/^[-+]=$/.test(node.operator) || variablesIn(node.right).includes(name)) targets.push(node.left);
    }
    if (
      node.type === 'CallExpression' &&
      node.callee.type === 'MemberExpression' &&
      GROWS.test(chainOf(node.callee).at(-1) ?? '')
    ) {
      targets.push(node.callee.object);
    }
  });
  return targets
    .map((target) => chainOf(target).at(-1) ?? '')
    .filter((name) => name.length > 0 && !/^[ijk]$/.test(name));
}

function callsIn(root: AnyNode): string[] {
  const names: string[] = [];
  walkRan(
    root,
    { skipped: [] },
    (node) => void (node.type === 'CallExpression' && names.push(chainOf(node.callee).at(-1) ?? '')),
  );
  return names;
}

function shows(candidate: AnyNode | undefined, what: string): boolean {
  let [paints, reads] = [false, false];
  if (!candidate) return false;
  walk(candidate, (node) => {
    paints ||= node.type === 'MemberExpression' && isPainting(node);
    reads ||= node.type === 'Identifier' && node.name === what;
  });
  return paints && reads;
}

/** The strings that a handler compares the page's own state with. What a user types or presses is not such a state. */
export function wordsTestedFor(ran: readonly RanFunction[], scripts: Scripts): string[] {
  const words: string[] = [];
  for (const one of ran) {
    const root = nodeOf(one, scripts);
    if (!root) continue;
    walkRan(root, one, (node) => {
      if (node.type !== 'BinaryExpression' || !/^[=!]==?$/.test(node.operator) || node.right.type !== 'Literal') return;
      const isOwnState =
        /^(textContent|innerText|className|state|mode|phase|status|screen|step|view)$|[a-z]State$/.test(
          chainOf(node.left).at(-1) ?? '',
        );
      if (isOwnState && typeof node.right.value === 'string' && /^\p{L}{3}/u.test(node.right.value))
        words.push(node.right.value);
    });
  }
  return words;
}
