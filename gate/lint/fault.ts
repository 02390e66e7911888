import type { Text } from '../../language/text.js';
import { withTranslations } from '../../language/translations.js';
import type { Finding, Severity } from '../findings.js';

export interface Place {
  file: string;
  line?: number;
}

export function fault(rule: string, message: Text, place?: Place, severity: Severity = 'error'): Finding {
  return { rule, severity, ...withTranslations({ message }), steps: [], file: place?.file, line: place?.line };
}

/** Turns offsets in `text` into lines. Ask in rising order, so that the text is read once. */
export function lineCounter(text: string, firstLine = 1): (offset: number) => number {
  let line = firstLine;
  let counted = 0;
  return (offset) => {
    for (; counted < offset; counted++) if (text[counted] === '\n') line++;
    return line;
  };
}
