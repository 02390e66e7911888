// The second half of the assertion guard: what really happened when the fixed spec ran.
import type { TestEnd } from '../playwright/events.js';
import { sourceOf } from './chain.js';
import { objectionAt, type Objection } from './compare.js';
import type { Sources } from './names.js';
import { faultOfProbe, isEffect } from './proof.js';
import { changeIn, describeRetarget, isProvenElsewhere, UNPROVEN_ABSENCE, type Retarget } from './retarget.js';
import { isAbsence, type Place } from './shape.js';
import type { SyntaxReview } from './syntax.js';
import { PROBES, type Probe } from './locator-probe.js';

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

/** The same sources, where each changed locator is shown to the probe beside the one that it replaced. */
export function withProbes(sources: Sources, retargets: Retarget[]): Sources {
  return new Map(
    [...sources].map(([path, text]) => {
      const inserts = retargets.flatMap(({ slot: { call, code, use }, old, now }, id) => {
        if (call.getSourceFile().fileName !== path.replaceAll('\\', '/')) return [];
        const locators = `() => ${code}, (page) => ${sourceOf(now)}, (page) => ${sourceOf(old)}`;
        return [
          { at: call.getStart(), code: 'globalThis.__probeLocator(async () => ' },
          { at: call.end, code: `, ${id}, ${use === 'action'}, ${locators})` },
        ];
      });
      const edit = (edited: string, { at, code }: { at: number; code: string }) =>
        edited.slice(0, at) + code + edited.slice(at);
      return [path, inserts.sort((a, b) => b.at - a.at).reduce(edit, text)];
    }),
  );
}

export function reviewProbes({ retargets }: SyntaxReview, tests: TestEnd[], spec: string): Objection[] {
  const probes = tests.flatMap(({ data }) => (data[PROBES] ?? []) as Probe[]);
  const probesOf = (retarget: Retarget) => probes.filter(({ id }) => retargets[id] === retarget);
  const hasFound = (retarget: Retarget) => probesOf(retarget).some(({ nows }) => nows.length > 0);

  function faultOf(retarget: Retarget): string | undefined {
    const { slot } = retarget;
    // Another use of the same new locator has shown that it is the right element.
    const isVouchedFor = retargets.some(
      (other) =>
        describeRetarget(other) === describeRetarget(retarget) &&
        probesOf(other).some((probe) => other.slot.use === 'action' || isEffect(probe, other)),
    );
    const fault = probesOf(retarget)
      .map((probe) => faultOfProbe(probe, retarget, isVouchedFor))
      .find(Boolean);
    if (fault || hasFound(retarget) || slot.use === 'action') return fault;
    if (isAbsence(slot.claim)) return isProvenElsewhere(retarget, retargets) ? undefined : UNPROVEN_ABSENCE;
    // A page object may also use the locator in a method that this spec never calls.
    const isUncalled =
      slot.call.getSourceFile().fileName !== spec.replaceAll('\\', '/') && probesOf(retarget).length === 0;
    const isSeenElsewhere = retargets.some((other) => changeIn(other) === changeIn(retarget) && hasFound(other));
    return isSeenElsewhere && (isUncalled || slot.use === 'read')
      ? undefined
      : 'an assertion is no longer reached, or its new locator finds nothing';
  }

  return retargets.flatMap((retarget) => {
    const fault = faultOf(retarget);
    return fault ? objectionAt({ node: retarget.slot.call }, `${fault}: ${describeRetarget(retarget)}`) : [];
  });
}
