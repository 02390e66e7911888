import { inLanguage } from '../language/translations.js';
import type { BriefedResult } from '../scenarios/brief/result.js';

/** What a caller is told of a check. The evidence is for the report. */
export function publicResultOf({ target, verdict, findings, coverage, brief, snapshots, baseline }: BriefedResult) {
  return inLanguage({ target, verdict, findings, coverage, brief, snapshots, baseline }, 'en');
}
