import type { Text } from '../language/text.js';
import type { Translated } from '../language/translations.js';
import type { PageState } from './evidence/page-state.js';
import type { SourceExcerpt } from './evidence/source.js';
import type { Coverage } from './explore/coverage.js';
import type { Finding, Verdict } from './findings.js';
import type { Flaw } from './record/sight.js';
import type { Exploration, Trail } from './record/trail.js';

export interface GateResult extends Translated<{ states: string[] }> {
  target: string;
  verdict: Verdict;
  /** Errors first. */
  findings: Finding[];
  coverage: Coverage;
  /** What backs each finding, in the same order. */
  evidence: Evidence[];
  /** Each state that was reached, by what first showed in it. */
  states: string[];
  /** The page as it opens, if an evidence folder was given. */
  firstScreens: Picture[];
  /** How many screens were compared with their snapshots in `folder`, and how many pictures were saved there. */
  snapshots?: { folder: string; compared: number; saved: number };
  baseline?: BaselineOutcome;
}

type NamedFault = Required<Pick<Finding, 'fingerprint' | 'rule' | 'message'>>;

export interface BaselineOutcome {
  file: string;
  /** How many of the findings are in it, and how many errors are not. */
  known: number;
  new: number;
  mended: NamedFault[];
  /** Known faults that did not show, but that this check could not have seen. */
  unseen: NamedFault[];
  /** The file now holds this result. */
  updated: boolean;
  note?: string;
}

/** The steps behind a result. They are kept apart from it, as they are large and nothing has masked them. */
export interface Observed {
  exploration: Exploration;
  faults: Fault[];
}

/** An error, and a trail that ends at the step where it shows. */
export interface Fault {
  rule: string;
  trail: Trail;
  flaw?: Flaw;
}

/** A PNG of the page after a step. */
export interface Picture extends Translated<{ step: string }> {
  step: string;
  path: string;
}

interface Contrasted {
  label: string;
  steps: string[];
}

export interface Evidence {
  /** The finding's message, in every language. */
  text: Text;
  /** What its fingerprint is made from. Without it, the message serves. */
  identity?: string;
  isOutage?: boolean;
  source?: SourceExcerpt;
  pictures: Picture[];
  /** The other side of the experiment, with a picture of how it ended. */
  contrast?: Contrasted & Translated<Contrasted> & { picture?: Picture };
  /** For a change of looks: before, after and the difference, of each screen. */
  comparisons?: Picture[][];
  /** A Playwright test that fails on this fault. */
  spec?: string;
  /** For an error. */
  state?: PageState;
}
