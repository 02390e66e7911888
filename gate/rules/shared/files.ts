// What the rules make of files: a download that fails, and a made-up file that may not have suited the page.
import type { Text } from '../../../language/text.js';
import { literal } from '../../evidence/spec-file.js';
import { isMadeUp, type Download } from '../../record/files.js';
import { excerpt, maskNumbers } from '../../record/text.js';
import type { LoggedError, Step } from '../../record/trail.js';
import { NOT_A_COPY } from '../../record/view.js';
import type { Suspicion, Symptom } from './rule.js';

export const UNSUITED_FILE = {
  en: 'the file was made up, and may not be what the page expects. Give it a real one with --upload',
  ko: '임의로 만든 파일이어서 페이지가 기대하는 것과 다를 수 있습니다. --upload 옵션으로 실제 파일을 지정하세요',
};

/** Formats whose columns and keys only the app knows. */
const STRUCTURED = /\.([ct]sv|json|xml|ya?ml|xlsx|zip|txt|log)$/;
const UNREADABLE = /^(Uncaught )?(Error|SyntaxError|EncodingError|DataError|NotSupportedError)\b|decod|pars(e|ing)/i;
const OTHER_SHAPE = /of undefined|undefined or null|is not (iterable|a function)|RangeError/;

const FAULTS: Record<string, Text> = {
  revoked: { en: 'its address was revoked before the click', ko: '클릭하기 전에 주소가 해제되었습니다' },
  page: { en: 'the server answers with a web page', ko: '서버가 웹 페이지로 응답합니다' },
  slip: { en: 'it holds only "undefined" or "[object …]"', ko: '내용이 "undefined"나 "[object …]"뿐입니다' },
};

/** The page has had a file of made-up data, so what it lacks or shows as `undefined` may come from that. */
export function hadMadeUpData(steps: readonly Step[]): boolean {
  return madeUpIn(steps).some((name) => STRUCTURED.test(name));
}

/** Whether the page may only be refusing a made-up file. A missing variable or element is its own fault. */
export function isAboutFile({ kind, message }: LoggedError, steps: readonly Step[]): boolean {
  if (madeUpIn(steps).length === 0 || message.includes('ReferenceError')) return false;
  return kind !== 'uncaught' || UNREADABLE.test(message) || (hadMadeUpData(steps) && OTHER_SHAPE.test(message));
}

export function failedDownloads({ downloads = [], element }: Step): Omit<Suspicion, 'step'>[] {
  return downloads.flatMap((download) => {
    const { url, failure } = download;
    if (!failure) return [];
    const [name, why] = [excerpt(download.name, 60), FAULTS[failure] ?? { en: failure, ko: failure }];
    const message = {
      en: `The download "${name}" fails (${why.en}).`,
      ko: `"${name}" 파일을 내려받지 못합니다 (${why.ko}).`,
    };
    // As that of the request, so that the two are one finding.
    const id = url ? new URL(url).pathname : `download ${maskNumbers(name)}`;
    return { id, message, element, symptom: symptomOf(download) };
  });
}

function madeUpIn(steps: readonly Step[]): string[] {
  return steps.flatMap(({ files = [] }) => files.filter(isMadeUp).map(({ name }) => name));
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
