// What the rules make of files: a download that fails, and a made-up file that may not have suited the page.
import { say } from '../../../language/say.js';
import { verbatim, type Text } from '../../../language/text.js';
import { literal } from '../../evidence/spec-file.js';
import type { Download } from '../../record/files.js';
import { hadMadeUpData, madeUpIn } from '../../record/made-up.js';
import { excerpt, maskNumbers } from '../../record/text.js';
import type { LoggedError, Step } from '../../record/trail.js';
import { NOT_A_COPY } from '../../record/view.js';
import type { Suspicion, Symptom } from './rule.js';

const UNREADABLE = /^(Uncaught )?(Error|SyntaxError|EncodingError|DataError|NotSupportedError)\b|decod|pars(e|ing)/i;
const OTHER_SHAPE = /of undefined|undefined or null|is not (iterable|a function)|RangeError/;

const FAULTS: Record<string, Text> = say.findings.downloadFaults;

/** Whether the page may only be refusing a made-up file. A missing variable or element is its own fault. */
export function isAboutFile({ kind, message }: LoggedError, steps: readonly Step[]): boolean {
  if (madeUpIn(steps).length === 0 || message.includes('ReferenceError')) return false;
  return kind !== 'uncaught' || UNREADABLE.test(message) || (hadMadeUpData(steps) && OTHER_SHAPE.test(message));
}

export function failedDownloads({ downloads = [], element }: Step): Omit<Suspicion, 'step'>[] {
  return downloads.flatMap((download) => {
    const { url, failure } = download;
    if (!failure) return [];
    const [name, why] = [excerpt(download.name, 60), FAULTS[failure] ?? verbatim(failure)];
    const message = say.findings.downloadFails(name, why);
    // As that of the request, so that the two are one finding.
    const id = url ? new URL(url).pathname : `download ${maskNumbers(name)}`;
    return { id, message, element, symptom: symptomOf(download) };
  });
}

/** A browser's own download is out of reach of a test's routes, so the page is made to fetch it. */
function symptomOf({ failure }: Download): Symptom {
  const wrong = failure === 'page' ? String(/^\s*<(!doctype|html)/i) : String(NOT_A_COPY);
  return {
    kind: 'custom',
    before: [
      `await page.evaluate(${literal(
        `navigation.addEventListener('navigate', (event) => { event.preventDefault(); window.saved = fetch(event.destination.url).then((answer) => answer.ok && answer.text(), () => false) })`,
      )});`,
    ],
    after: [
      `await expect.poll(() => page.evaluate('window.saved'), 'The file should be there').toEqual(expect.any(String));`,
      `expect(await page.evaluate('window.saved')).not.toMatch(${wrong});`,
    ],
  };
}
