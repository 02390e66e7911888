import type { Text } from '../language/text.js';
import type { Inventory } from '../repair/inventory.js';
import type { PageState } from './evidence/page-state.js';
import type { SourceExcerpt } from './evidence/source.js';
import type { Coverage } from './explore/coverage.js';
import type { Finding, Verdict } from './findings.js';

export interface GateResult {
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
  /** What a repair must keep. */
  inventory: Inventory;
}

/** A PNG of the page after a step. */
export interface Picture {
  step: string;
  path: string;
}

export interface Evidence {
  /** The finding's message, in every language. */
  text: Text;
  source?: SourceExcerpt;
  pictures: Picture[];
  /** A Playwright test that fails on this fault. */
  spec?: string;
  /** For an error. */
  state?: PageState;
}
