import { wallTime } from '../config/calendar.js';
import { say } from '../language/say.js';
import { joined } from '../language/text.js';
import { withTranslations } from '../language/translations.js';
import type { Diagnosis } from '../store/run-record.js';

/** One that code can tell by itself. */
export type PlainCause = keyof typeof say.causes;

/** None of these can be mended by a repair of the page. `resets` is an ISO time, or an agent's own words for one. */
export function plainDiagnosis(kind: PlainCause, zone: string, resets?: string): Diagnosis {
  const isInstant = /^\d{4}-.*Z$/.test(resets ?? '') && !Number.isNaN(Date.parse(resets ?? ''));
  const time =
    resets && isInstant ? `${wallTime(new Date(resets), zone).replace('T', ' ').slice(0, 16)} ${zone}` : resets;
  const { cause, action } = say.causes[kind];
  const said = withTranslations({ cause: joined([cause, time && say.alerts.resetsAt(time)]), action });
  return { kind, ...said, recoverable: false };
}
