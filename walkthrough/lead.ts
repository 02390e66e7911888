import type { Translated } from '../language/translations.js';

/** A dead end that the app agent suspects, with a citation that code has checked. */
export interface CitedLead {
  what: string;
  /** From the top of the codebase, with forward slashes. */
  file: string;
  /** Where the quote really begins. */
  line: number;
  quote: string;
  /** The quote's offsets in its file. */
  span: [start: number, end: number];
  /** What the persona did in each round that brought it up. */
  actions: string[];
}

/** What came of trying a lead in the browser. */
export interface Trial extends Translated<{ steps: string[] }> {
  status: 'confirmed' | 'not-reproduced' | 'unverified';
  /** What the browser showed, or why it could not try. */
  reason: string;
  /** The rest is for a confirmed lead. */
  rule?: string;
  steps?: string[];
  /** The path of a Playwright test that fails on it. */
  spec?: string;
  screenshot?: string;
}

export type Lead = Pick<CitedLead, 'what' | 'file' | 'line' | 'quote'> & Trial;

export interface DroppedLead {
  what: string;
  file: string;
  why: string;
}

export interface Round {
  round: number;
  /** What the persona said when it wanted to give up too early. */
  pushedBack?: string;
  action: string;
  sees: string;
  leads: Pick<CitedLead, 'what' | 'file' | 'line'>[];
  dropped: DroppedLead[];
  merged: number;
}

export const unverified = (reason: string): Trial => ({ status: 'unverified', reason });
