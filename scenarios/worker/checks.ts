// What a Then step asks. Nothing here takes a similar text, and an absence never has anything dismissed for it.
import { distance } from 'fastest-levenshtein';
import { cut } from '../../config/text.js';
import type { Text } from '../../language/text.js';
import { quoted } from '../finder/candidates.js';
import { look, lookForText, type Sighted } from '../finder/look.js';
import type { Screen } from '../inspector/inspector.js';
import { placesOf } from '../inspector/phrase.js';
import type { Check, Named, Phrase } from '../steps/command.js';
import type { Tools } from './actions.js';
import { addressOf } from './plan.js';

const STATES = {
  checked: ({ isChecked }: Sighted) => isChecked,
  unchecked: ({ isChecked, type }: Sighted) => type === 'toggle' && !isChecked,
  enabled: ({ isDisabled }: Sighted) => !isDisabled,
  disabled: ({ isDisabled }: Sighted) => isDisabled,
};

const KOREAN_STATES = { checked: '체크된', unchecked: '체크 해제된', enabled: '활성화된', disabled: '비활성화된' };

export function verify(check: Check, tools: Tools): Promise<void> {
  switch (check.do) {
    case 'see':
      return see(check, tools);
    case 'not-see':
      return notSee(check, tools);
    case 'url':
      return screenHas('address', (url) => isSameAddress(url, check.text, tools), tools);
    case 'url-part':
      return screenHas('address', (url) => [url, decoded(url)].some((form) => form.includes(check.text)), tools);
    case 'title':
      return screenHas('title', (title) => title === check.text, tools);
    case 'value':
      return elementHas(check, 'value', tools, ({ value, isSecret }) => {
        if (value.normalize('NFC') === check.text) return undefined;
        return isSecret
          ? { en: 'has another value', ko: '값이 다릅니다' }
          : { en: `is "${cut(value, 200)}"`, ko: `값이 "${cut(value, 200)}"입니다` };
      });
    case 'state':
      return elementHas(check, 'any', tools, (seen) =>
        STATES[check.state](seen)
          ? undefined
          : { en: `is not ${check.state}`, ko: `${KOREAN_STATES[check.state]} 상태가 아닙니다` },
      );
  }
}

function screenHas(
  fact: keyof Screen & ('address' | 'title'),
  fits: (actual: string) => boolean,
  { driver, finder }: Tools,
): Promise<void> {
  let actual: string | undefined;
  return finder.until(
    async () => (actual = (await driver.view.ask('screen'))?.[fact].normalize('NFC')) !== undefined && fits(actual),
    () => ({
      en: `The ${fact === 'title' ? 'title' : 'URL'} is "${cut(actual ?? '', 200)}".`,
      ko: `지금 ${fact === 'title' ? '제목' : '주소'}: "${cut(actual ?? '', 200)}".`,
    }),
  );
}

/** It is looked for anew each time, since a page may replace it. */
async function elementHas(
  wanted: Named,
  kind: 'value' | 'any',
  { driver, find, finder }: Tools,
  faultOf: (seen: Sighted) => Text | undefined,
): Promise<void> {
  let fault = faultOf(await find(wanted, kind));
  if (fault === undefined) return;
  await finder.until(
    async () => {
      const seen = await look(driver.view, { name: wanted.name, area: wanted.area, kind, hasActed: true });
      return seen.state === 'ready' && (fault = faultOf(seen)) === undefined;
    },
    () => ({ en: `"${wanted.name}" ${fault?.en}.`, ko: `"${wanted.name}": ${fault?.ko}.` }),
  );
}

async function see(phrase: Phrase, tools: Tools): Promise<void> {
  const { finder } = tools;
  const shown = quoted(phrase.text, phrase.area);
  const lookOnce = () => read(phrase, true, tools);
  let seen = await finder.waitFor(lookOnce);
  if (seen.state === 'absent' && (await finder.clearDialog())) seen = await finder.waitFor(lookOnce);
  if (seen.state === 'covered')
    throw finder.failure({
      en: `${shown.en} is covered, by something that could not be dismissed.`,
      ko: `${shown.ko} 문구가 닫을 수 없는 것에 가려져 있습니다.`,
    });
  if (seen.state !== 'absent') return;
  await finder.noteScrolling();
  throw finder.failure(
    { en: `${shown.en} is not on the page.`, ko: `${shown.ko} 문구가 페이지에 없습니다.` },
    await nearestLine(phrase.text, tools),
  );
}

async function notSee(phrase: Phrase, tools: Tools): Promise<void> {
  const { driver, finder } = tools;
  const shown = quoted(phrase.text, phrase.area);
  await driver.settle();
  let isBlank = false;
  const isAbsent = async () => {
    isBlank = (await driver.view.ask('isBlank')) ?? true;
    return !isBlank && (await read(phrase, false, tools)).state === 'absent';
  };
  const { state } = await finder.waitFor(async () => ({ state: (await isAbsent()) ? 'ready' : 'unmet' }));
  if (state === 'ready') return;
  if (!isBlank)
    throw finder.failure({ en: `${shown.en} is on the page.`, ko: `${shown.ko} 문구가 페이지에 있습니다.` });
  const why = (await driver.view.ask('screen'))?.isPartial
    ? { en: 'A dialog hides the screen', ko: '대화상자가 화면을 가리고 있어' }
    : { en: 'The page is blank', ko: '페이지가 비어 있어' };
  throw finder.failure({
    en: `${why.en}, so an absence proves nothing.`,
    ko: `${why.ko} 문구가 없다고 확인할 수 없습니다.`,
  });
}

async function read(phrase: Phrase, affirmed: boolean, { driver, dialogs }: Tools): ReturnType<typeof lookForText> {
  const seen = await lookForText(driver.view, phrase, affirmed);
  return !phrase.area && dialogs.haveSaid(phrase.text, affirmed) ? { state: 'ready' } : seen;
}

/** Only for the message. */
async function nearestLine(text: string, { driver, dialogs }: Tools): Promise<Text> {
  const lines = [...dialogs.said, ...((await driver.view.ask('lines')) ?? [])].slice(0, 2000);
  const holder = lines.find(
    (line) => placesOf(text, line, false).length > 0 && placesOf(text, line, true).length === 0,
  );
  if (holder)
    return {
      en: `It is only part of "${cut(holder, 160)}", which does not state it.`,
      ko: `"${cut(holder, 160)}"의 일부일 뿐이고, 이 문장은 그런 뜻이 아닙니다.`,
    };
  const away = (line: string) => distance(text, line) / Math.max(text.length, line.length);
  const [nearest] = lines.map((line) => cut(line, 160)).sort((a, b) => away(a) - away(b));
  return nearest
    ? { en: `The nearest text is "${nearest}".`, ko: `가장 비슷한 문구: "${nearest}".` }
    : { en: 'The page has no text.', ko: '페이지에 글자가 없습니다.' };
}

/** A query or a fragment counts only if the step names one. */
function isSameAddress(actual: string, text: string, { plan }: Tools): boolean {
  // A web view in an app has no target to begin from.
  const [now, wanted] = [new URL(actual), plan.url ? new URL(addressOf(text, plan)) : new URL(text, actual)];
  const placeOf = ({ origin, pathname }: URL) => origin + pathname.replace(/\/(index\.html)?$/, '');
  const isRoute = /^#!?\/./.test(now.hash);
  return (
    placeOf(now) === placeOf(wanted) &&
    (!wanted.search || wanted.search === now.search) &&
    ((!wanted.hash && !isRoute) || wanted.hash === now.hash)
  );
}

function decoded(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}
