import type { Language } from '../language/languages.js';
import { inLanguage } from '../language/translations.js';
import type { BriefedResult } from '../scenarios/brief/result.js';

/** What a caller is told of a check. The evidence is for the report. */
export function publicResultOf(result: BriefedResult, language: Language = 'en') {
  const { target, verdict, findings, coverage, brief, snapshots, baseline } = result;
  return inLanguage({ target, verdict, findings, coverage, brief, snapshots, baseline }, language);
}
