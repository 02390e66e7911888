// The second half of the assertion guard: what really happened when the fixed spec ran.
import type { TestEnd } from '../playwright/events.js';
import { objectionAt, type Objection } from './compare.js';
import { wordingsOf, wordsOf } from './meaning.js';
import type { Sources } from './names.js';
import { changeIn, describeRetarget, isAbsence, type Retarget } from './retarget.js';
import type { Place } from './shape.js';
import type { SyntaxReview } from './syntax.js';
import { sourceOf } from './values.js';
import { PROBES, type Probe } from './witness.js';

/** Ways to say the same of an element. */
const KIN = [
  /^(h[1-6]|heading|title|header)$/,
  /^(li|listitem|item)s?$/,
  /^(tr|row)s?$/,
  /^(btn|button)$/,
  /^(input|field|textbox)$/,
  /^(a|link)$/,
];

const titleOf = ({ titles }: TestEnd) => titles.join(' › ');

/** Every test that ran must pass, and must run every assertion that it ran before. */
export function reviewRuns(before: TestEnd[], after: TestEnd[], { pairs }: SyntaxReview, spec: string): Objection[] {
  return before.flatMap((old): Objection[] => {
    const now = after.find((test) => titleOf(test) === titleOf(old));
    if (old.status === 'skipped' && old.assertions.length === 0) return [];
    if (now?.status !== 'passed')
      return [{ file: spec, line: 1, reason: `the test "${titleOf(old)}" is skipped or gone` }];
    const hasRun = ({ assertions }: TestEnd, { file, line, lastLine }: Place) =>
      assertions.some((one) => one.file.replaceAll('\\', '/') === file && one.line >= line && one.line <= lastLine);
    const unreached = pairs.filter(([was, is]) => hasRun(old, was) && !hasRun(now, is));
    // The test passed although these failed. Only one that always did so may go on doing it.
    const swallowed = now.assertions
      .filter(({ passed }) => !passed)
      .slice(old.status === 'passed' ? old.assertions.filter(({ passed }) => !passed).length : 0);
    return [
      ...unreached.map(([, { file, line, code }]) => ({
        file,
        line,
        reason: `an assertion is no longer reached: \`${code}\``,
      })),
      ...swallowed.map(({ file, line, title }) => ({
        file,
        line,
        reason: `a failure is swallowed: ${title} failed, and the test passed`,
      })),
    ];
  });
}

/** The changed locators that only the live page can vouch for. */
export function needingProof({ retargets }: SyntaxReview): Retarget[] {
  return retargets.filter(({ slot }) => slot.use === 'read' || (slot.use === 'assertion' && !isAbsence(slot.claim)));
}

/** The same sources, where each such locator is shown to the witness beside the one that it replaced. */
export function withProbes(sources: Sources, retargets: Retarget[]): Sources {
  return new Map(
    [...sources].map(([path, text]) => {
      const inserts = retargets.flatMap(({ slot: { call, code }, old, now }, id) => {
        if (call.getSourceFile().fileName !== path.replaceAll('\\', '/')) return [];
        const locators = `() => ${code}, (page) => ${sourceOf(now)}, (page) => ${sourceOf(old)}`;
        return [
          { at: call.getStart(), code: 'globalThis.__witness(' },
          { at: call.end, code: `, ${id}, ${locators})` },
        ];
      });
      const edit = (edited: string, { at, code }: { at: number; code: string }) =>
        edited.slice(0, at) + code + edited.slice(at);
      return [path, inserts.sort((a, b) => b.at - a.at).reduce(edit, text)];
    }),
  );
}

export function reviewProbes(review: SyntaxReview, tests: TestEnd[], spec: string): Objection[] {
  const probes = tests.flatMap(({ data }) => (data[PROBES] ?? []) as Probe[]);
  const proven = needingProof(review);
  const wasSeen = (other: Retarget) =>
    other.slot.use === 'action' || probes.some(({ id, found }) => found > 0 && proven[id] === other);
  return proven.flatMap((retarget, index) => {
    const own = probes.filter(({ id, found }) => id === index && found > 0);
    // A page object may also use the locator in a method that this spec never calls.
    const isInPageObject =
      retarget.slot.call.getSourceFile().fileName !== spec.replaceAll('\\', '/') &&
      !probes.some(({ id }) => id === index);
    const isVouchedFor =
      isInPageObject && review.retargets.some((other) => changeIn(other) === changeIn(retarget) && wasSeen(other));
    const fault =
      own.length > 0
        ? own.map((probe) => faultOf(probe, retarget)).find(Boolean)
        : !isVouchedFor && 'an assertion is no longer reached, or its new locator finds nothing';
    return fault ? objectionAt({ node: retarget.slot.call }, `${fault}: ${describeRetarget(retarget)}`) : [];
  });
}

function faultOf({ relation, isUntouched, holdsControl }: Probe, { slot, old, now }: Retarget): string | undefined {
  const matcher = slot.claim?.matcher ?? '';
  if (relation === 'same') return undefined;
  if (relation === 'other')
    return 'an assertion is moved to another element, though the old locator still finds its own';
  if (relation === 'fewer') {
    const isCounted =
      matcher === 'toHaveCount' ||
      slot.claim?.expected[0]?.source.startsWith('[') ||
      /\.(count|all\w*)\(/.test(slot.call.getText());
    return isCounted ? 'an assertion now leaves out elements that the old locator finds' : undefined;
  }
  if (wordingsOf(old).length > 0 && wordingsOf(now).length > 0) return undefined;
  const isKin = wordsOf(old).some((one) => wordsOf(now).some((other) => areKin(one, other)));
  if (isKin) return undefined;
  if (holdsControl && /^to(ContainText|BeVisible|BeAttached)$/.test(matcher))
    return 'an assertion is loosened to a box that holds the controls too';
  return isUntouched
    ? "an assertion is made trivial, since its new element was the same before the test's first action"
    : undefined;
}

function areKin(one: string, other: string): boolean {
  const isStem = Math.min(one.length, other.length) >= 3 && (one.startsWith(other) || other.startsWith(one));
  return isStem || one === other || KIN.some((kind) => kind.test(one) && kind.test(other));
}
