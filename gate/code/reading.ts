// Reads the code that a click ran, to tell a handler that cannot do anything from one that had nothing to do.
// Whatever is not understood counts as doing something.
import type { AnyNode } from 'acorn';
import type { RanFunction } from '../record/trail.js';
import { isStuckFlag } from './flags.js';
import { nodeOf, walkRan, type Scripts } from './scripts.js';
import { chainOf, isFunction, variablesIn } from './syntax.js';

export interface Reading {
  /** It changed something that does not show, such as a variable or a canvas. */
  writes: boolean;
  /** It wrote to the document, if only what was there already. */
  paints: boolean;
  /** It left code out because of the app's state, so it may do more another time. */
  waitsForState: boolean;
  /** It left code out because of what was clicked. */
  picksByTarget: boolean;
}

/** These answer a question, and change nothing. */
export const PURE_CALLS = new Set([
  'closest', 'matches', 'contains', 'getAttribute', 'hasAttribute', 'querySelector', 'querySelectorAll',
  'getElementById', 'includes', 'startsWith', 'indexOf', 'trim', 'toLowerCase', 'toUpperCase', 'toFixed', 'parseInt',
  'parseFloat', 'isNaN', 'Number', 'String', 'Boolean', 'join', 'filter', 'slice', 'concat', 'toReversed', 'toSorted',
  'toSpliced', 'split', 'padStart', 'toLocaleString', 'stringify', 'composedPath',
]); // prettier-ignore
/** What these do is done by other functions of the page, which are read in their turn. */
const HARMLESS_CALLS = new Set([
  'forEach', 'map', 'find', 'findIndex', 'some', 'every', 'reduce', 'from', 'keys', 'values', 'entries', 'has',
  'dispatchEvent', 'preventDefault', 'stopPropagation', 'getBoundingClientRect', 'blur', 'createElement',
]); // prettier-ignore
const HARMLESS_OWNERS = new Set(['console', 'Math']);
/** A message to a frame is heard by the page's own code. One to a worker or another tab is not. */
const TELLS_A_FRAME = /(^|\b(window|parent|top|contentWindow)\.)postMessage$/;
const PAINTED =
  /^(textContent|innerText|innerHTML|className|hidden|disabled|style|classList|(set|remove|toggle)Attribute|replaceChildren|appendChild|insertAdjacentHTML|on[a-z]{4,})$/;
const EVENT_NAMES = /^(_?e|ev|evt|event)$/;
const BUILT_INS = /^(undefined|Number|String|Boolean|parseInt|Element|HTML\w*Element)$/;

interface Context {
  reading: Reading;
  /** The page's functions that ran. A call to one is judged by that function's own code. */
  names: ReadonlySet<string | undefined>;
  nodes: (AnyNode | undefined)[];
  scripts: Scripts;
}

export function readClick(ran: readonly RanFunction[], scripts: Scripts): Reading {
  const reading: Reading = { writes: false, paints: false, waitsForState: false, picksByTarget: false };
  const names = new Set(ran.map(({ name }) => name.split('.').at(-1)).filter(Boolean));
  const nodes = ran.map((one) => nodeOf(one, scripts));
  for (const [index, one] of ran.entries()) {
    const node = nodes[index];
    if (node) readFunction(node, one, { reading, names, nodes, scripts });
    else reading.writes = true;
  }
  return reading;
}

export function isPainting(target: AnyNode): boolean {
  return chainOf(target).some((name, index) => index > 0 && PAINTED.test(name));
}

function readFunction(root: AnyNode, ran: RanFunction, { reading, names, nodes, scripts }: Context): void {
  const parameters = isFunction(root) ? root.params.flatMap(variablesIn) : ['event'];
  const locals = new Set(parameters);
  const ofEvent = new Set(parameters.filter((name) => EVENT_NAMES.test(name)));
  const isOfEvent = (node: AnyNode): boolean =>
    variablesIn(node).every((name) => ofEvent.has(name) || BUILT_INS.test(name));
  const guard = (test: AnyNode | null | undefined): void => {
    if (!test || ran.skipped.length === 0 || isStuckFlag(test, locals, ran, scripts)) return;
    reading[isOfEvent(test) ? 'picksByTarget' : 'waitsForState'] = true;
  };
  const write = (target: AnyNode): void => {
    const [name = '', ...members] = chainOf(target);
    if (isPainting(target)) reading.paints = true;
    else if (members.length > 0 || !locals.has(name)) reading.writes = true;
    else ofEvent.delete(name);
  };

  walkRan(root, ran, (node) => {
    if (isFunction(node)) {
      // A callback that did not run had no items to run on.
      if (!nodes.includes(node)) reading.waitsForState = true;
    } else if (node.type === 'VariableDeclarator') {
      for (const name of variablesIn(node.id)) {
        locals.add(name);
        if (node.init && isOfEvent(node.init)) ofEvent.add(name);
      }
    } else if (node.type === 'AssignmentExpression') write(node.left);
    else if (node.type === 'UpdateExpression' || ('operator' in node && node.operator === 'delete'))
      write(node.argument);
    else if (node.type === 'CallExpression') {
      const chain = chainOf(node.callee);
      const name = chain.at(-1) ?? '';
      const isKnown =
        names.has(name) || PURE_CALLS.has(name) || HARMLESS_CALLS.has(name) || HARMLESS_OWNERS.has(chain[0] ?? '');
      if (!isKnown && !TELLS_A_FRAME.test(chain.join('.'))) write(chain.length > 1 ? node.callee : node);
    } else if (node.type === 'NewExpression') reading.writes ||= !chainOf(node.callee).at(-1)?.endsWith('Event');
    else if (/^(Await|Yield|TaggedTemplate|Import)Expression$|^Throw/.test(node.type)) reading.writes = true;
    else if (node.type === 'SwitchStatement') guard(node.discriminant);
    else if (node.type === 'LogicalExpression') guard(node.left);
    else if (node.type === 'ForOfStatement' || node.type === 'ForInStatement') guard(node.right);
    else if (node.type === 'ChainExpression') guard(node);
    else if ('test' in node) guard(node.test);
  });
}
