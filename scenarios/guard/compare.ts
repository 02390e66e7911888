// Lays two shapes over each other. They must be the same, but for locators and what may come and go.
import { distance } from 'fastest-levenshtein';
import { cut } from '../../config/text.js';
import { sourceOf } from './chain.js';
import { isAbsence, placeOf, shapesIn, type Claim, type Place, type Shape, type Slot } from './shape.js';
import { sleepsLess } from './sleeps.js';

export interface Objection {
  file: string;
  line: number;
  reason: string;
}

export interface Comparison {
  objections: Objection[];
  /** Each locator and each assertion, before and after. */
  slots: [Slot, Slot][];
  assertions: [Place, Place][];
}

/** Only the wording of a refusal depends on this list. The code is refused because it is new. */
const KINDS_OF_CODE: [RegExp, string][] = [
  [/\.(skip|fixme|fail|only)\b|\bexpectedStatus\b|\bretries\b|process\.exit/, 'a test is skipped, retried or excused'],
  [/\.(route\w*|fulfill|setOffline|setExtraHTTPHeaders)\b|\brequest\./, "the test fakes the page's responses"],
  [
    /\.(\$*eval\w*|setContent|add(Init)?Script\w*|addStyleTag|dispatchEvent|expose\w+|waitForFunction|addCookies|clock|localStorage)\b/,
    'the test rewrites the page',
  ],
  [/\bcatch\b|\ballSettled\b|\bfinally\b|\.(race|any|then)\(/, 'a failure is swallowed'],
  [/^(if|return|throw|for|while|break|continue|switch)\b|&&|\|\|/, 'an assertion may no longer be reached'],
];

const NOTHING: Comparison = { objections: [], slots: [], assertions: [] };

export function merge(parts: Comparison[]): Comparison {
  return {
    objections: parts.flatMap(({ objections }) => objections),
    slots: parts.flatMap(({ slots }) => slots),
    assertions: parts.flatMap(({ assertions }) => assertions),
  };
}

export function objectionAt({ node }: Pick<Shape, 'node'>, reason: string): Objection {
  const { file, line } = placeOf(node);
  return { file, line, reason };
}

const refuse = (shape: Shape, reason: string): Comparison => ({ ...NOTHING, objections: [objectionAt(shape, reason)] });
const codeOf = ({ node }: Shape) => placeOf(node).code;
const quote = (shape: Shape) => `\`${cut(codeOf(shape), 120)}\``;
const unawaited = (shape: Shape) => (shape.label === 'await' ? (shape.children[0] ?? shape) : shape);
const assertionsIn = (shape: Shape) => shapesIn(shape).filter(({ claim }) => claim);

export function compare(old: Shape, now: Shape): Comparison {
  // A missing await may be added.
  if (now.label === 'await' && old.label !== 'await') return compare(old, unawaited(now));
  if (old.label === 'await' && now.label !== 'await' && now.label === unawaited(old).label)
    return refuse(now, `${quote(now)} is no longer awaited, so its failure could be lost`);
  if (old.label !== now.label) return refuse(now, changed(old, now));
  if (old.slot && now.slot) return { ...NOTHING, slots: [[old.slot, now.slot]] };
  if (old.claim && now.claim) return compareAssertions(old, now, old.claim, now.claim);
  return old.isList ? compareLists(old.children, now.children, now) : compareChildren(old, now);
}

function compareChildren(old: Shape, now: Shape): Comparison {
  if (old.children.length !== now.children.length) return refuse(now, changed(old, now));
  const result = merge(old.children.map((child, index) => compare(child, now.children[index] as Shape)));
  // A whole step says more than the one name in it that differs.
  const isStep = old.label === 'await' && !shapesIn(old).some(({ isList, claim }) => isList ?? claim);
  return isStep && result.objections.length > 0 ? refuse(now, changed(old, now)) : result;
}

function compareAssertions(old: Shape, now: Shape, was: Claim, is: Claim): Comparison {
  const refuseAs = (what: string) => refuse(now, `an assertion is ${what}: ${quote(old)} became ${quote(now)}`);
  if (was.isNegated !== is.isNegated) return refuseAs('negated');
  if (was.matcher !== is.matcher || was.manner !== is.manner || old.children.length !== now.children.length)
    return refuseAs('loosened or replaced');
  const [subject, expected, ...extras] = old.children.map((child, index) =>
    compare(child, now.children[index] as Shape),
  ) as [Comparison, Comparison];
  if (expected.objections.length > 0) return refuseAs('given another expected value');
  if (subject.objections.length > 0 && was.matcher !== 'toPass') return refuseAs('made about something else');
  const pair: [Place, Place][] = was.isExpect && is.isExpect ? [[placeOf(old.node), placeOf(now.node)]] : [];
  return merge([subject, expected, ...extras, { ...NOTHING, assertions: pair }]);
}

/** Ends at the first statement that is added or missing: what follows can no longer be paired. */
function compareLists(olds: Shape[], nows: Shape[], parent: Shape): Comparison {
  const parts: Comparison[] = [];
  let [rest, unpaired] = [nows, olds];
  for (const old of olds.filter((one) => !one.mayBeRemoved?.())) {
    const firm = rest.findIndex((now) => !now.mayBeAdded?.());
    const tries = rest.slice(0, firm === -1 ? undefined : firm + 1).map((now) => ({ now, result: compare(old, now) }));
    const changes = ({ result }: (typeof tries)[number]) => result.slots.filter(hasChanged).length;
    let [best] = tries.filter(({ result }) => result.objections.length === 0).sort((a, b) => changes(a) - changes(b));
    if (!best) {
      // It is refused. All that is left is to say why.
      const obstacle = rest[firm];
      if (obstacle && rest.slice(firm + 1).some((later) => codeOf(later) === codeOf(old)))
        return merge([...parts, refuse(obstacle, added(obstacle))]);
      const away = ({ now }: (typeof tries)[number]) => distance(codeOf(old).slice(0, 300), codeOf(now).slice(0, 300));
      [best] = tries
        .filter(({ now }) => !olds.some((one) => one !== old && codeOf(one) === codeOf(now)))
        .sort((a, b) => away(a) - away(b));
      if (!best) return merge([...parts, refuse(rest[0] ?? parent, removed(old))]);
    }
    parts.push(best.result);
    const [oldEnd, end] = [unpaired.indexOf(old) + 1, rest.indexOf(best.now) + 1];
    if (isAbsence(unawaited(old).claim) && sleepsLess(unpaired.slice(0, oldEnd), rest.slice(0, end)))
      parts.push(refuse(best.now, `an absence is checked sooner, with less sleep before it: ${quote(best.now)}`));
    [rest, unpaired] = [rest.slice(end), unpaired.slice(oldEnd)];
  }
  const extra = rest.find((now) => !now.mayBeAdded?.());
  return merge(extra ? [...parts, refuse(extra, added(extra))] : parts);
}

export function hasChanged([old, now]: [Slot, Slot]): boolean {
  return old.chains.map(sourceOf).join('\n') !== now.chains.map(sourceOf).join('\n');
}

function kindOf(now: Shape, old?: Shape): string | undefined {
  const [code, before] = [now, old].map((shape) => (shape ? codeOf(shape) : ''));
  return KINDS_OF_CODE.find(([pattern]) => pattern.test(code ?? '') && !pattern.test(before ?? ''))?.[1];
}

function added(now: Shape): string {
  return `${kindOf(now) ?? 'it adds code that is neither a locator nor a wait'}: ${quote(now)}`;
}

function removed(old: Shape): string {
  return `${assertionsIn(old).length > 0 ? 'an assertion is deleted' : 'a step is removed'}: ${quote(old)}`;
}

function changed(old: Shape, now: Shape): string {
  // A lone name, such as the "skip" of test.skip, is read with what it belongs to.
  const [was, is] = [old, now].map((shape) =>
    shape.children.length === 0 ? { ...shape, node: shape.node.parent } : shape,
  ) as [Shape, Shape];
  const isLost = assertionsIn(now).length < assertionsIn(old).length;
  const what = kindOf(is, was) ?? (isLost ? 'an assertion is deleted' : 'it changes more than a locator or a wait');
  return `${what}: ${quote(was)} became ${quote(is)}`;
}
