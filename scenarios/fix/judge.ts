// Whether an edited spec is a fix. The cheap and safe checks come first: code that the guard refuses is never run.
import { join, relative } from 'node:path';
import { mask } from '../../config/secrets.js';
import type { Objection } from '../guard/compare.js';
import { reviewProbes, reviewRuns, withProbes } from '../guard/evidence.js';
import type { Sources } from '../guard/names.js';
import { reviewSyntax, type SyntaxReview } from '../guard/syntax.js';
import { failuresOf, runSpec, type SpecHost } from '../project/run-spec.js';
import { faultsOfStandards } from '../project/standards.js';
import type { Trial } from './agent-tasks.js';

export interface Judgement {
  review: SyntaxReview;
  /** Why the guard refused it. */
  refusal: string[];
  /** Missing if it was refused before it ran. */
  trial?: Trial;
}

export function changedFiles(original: Sources, edited: Sources): string[] {
  return [...edited.keys()].filter((path) => edited.get(path) !== original.get(path));
}

/** `checked` are the files that tsc and ESLint must accept. */
export async function tryVersion(
  spec: string,
  sources: Sources,
  checked: string[],
  folder: string,
  host: SpecHost,
): Promise<Trial> {
  const run = await runSpec(spec, sources, folder, host);
  return { sources, run, faults: [...failuresOf(run), ...(await faultsOfStandards(checked, sources, host.project))] };
}

export async function judge(
  spec: string,
  original: Trial,
  edited: Sources,
  folder: string,
  host: SpecHost,
): Promise<Judgement> {
  const { project, workspace } = host;
  const changed = changedFiles(original.sources, edited);
  const review = reviewSyntax(original.sources, edited, project.compilerOptions);
  const worded = (objections: Objection[]) => [
    ...new Set(objections.map(({ file, line, reason }) => `${relative(project.root, file)}:${line}: ${reason}`)),
  ];
  const holdsSecret = (text = '') => mask(text, workspace.secrets) !== text;
  const leaks = changed.filter((file) => holdsSecret(edited.get(file)) && !holdsSecret(original.sources.get(file)));
  const objections = [
    ...review.objections,
    ...leaks.map((file) => ({ file, line: 1, reason: 'it now holds a secret' })),
  ];
  if (objections.length > 0) return { review, refusal: worded(objections) };

  const trial = await tryVersion(spec, edited, [...new Set([spec, ...changed])], folder, host);
  if (trial.faults.length > 0) return { review, trial, refusal: [] };
  const ofRuns = reviewRuns(original.run.tests, trial.run.tests, review, spec);
  const { retargets } = review;
  if (retargets.length === 0) return { review, trial, refusal: worded(ofRuns) };

  // A run of its own, so that the one which passed was of the very bytes that are written.
  const probed = await runSpec(spec, withProbes(edited, retargets), join(folder, 'probes'), host, { hasProbes: true });
  const unsteady = failuresOf(probed).map((failure) => ({
    file: spec,
    line: 1,
    reason: `its new locators could not be compared with the old: ${failure}`,
  }));
  return {
    review,
    trial,
    refusal: worded([...ofRuns, ...(unsteady.length > 0 ? unsteady : reviewProbes(review, probed.tests, spec))]),
  };
}
