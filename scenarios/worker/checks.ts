// What a Then step asks. Nothing here takes a similar text, and an absence never has anything dismissed for it.
import { distance } from 'fastest-levenshtein';
import { cut } from '../../config/text.js';
import { say } from '../../language/say.js';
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
        return isSecret ? say.steps.hasOtherValue : say.steps.hasValue(cut(value, 200));
      });
    case 'state':
      return elementHas(check, 'any', tools, (seen) =>
        STATES[check.state](seen) ? undefined : say.steps.notInState(say.steps.controlStates[check.state]),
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
    () => say.steps.titleOrUrlIs(fact === 'title', cut(actual ?? '', 200)),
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
    () => say.steps.controlFault(wanted.name, fault),
  );
}

async function see(phrase: Phrase, tools: Tools): Promise<void> {
  const { finder } = tools;
  const shown = quoted(phrase.text, phrase.area);
  const lookOnce = () => read(phrase, true, tools);
  let seen = await finder.waitFor(lookOnce);
  if (seen.state === 'absent' && (await finder.clearDialog())) seen = await finder.waitFor(lookOnce);
  if (seen.state === 'covered') throw finder.failure(say.steps.textCovered(shown));
  if (seen.state !== 'absent') return;
  await finder.noteScrolling();
  throw finder.failure(say.steps.textAbsent(shown), await nearestLine(phrase.text, tools));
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
  if (!isBlank) throw finder.failure(say.steps.textPresent(shown));
  const why = (await driver.view.ask('screen'))?.isPartial ? say.steps.dialogHides : say.steps.pageBlank;
  throw finder.failure(say.steps.absenceUnproved(why));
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
  if (holder) return say.steps.onlyPartOf(cut(holder, 160));
  const away = (line: string) => distance(text, line) / Math.max(text.length, line.length);
  const [nearest] = lines.map((line) => cut(line, 160)).sort((a, b) => away(a) - away(b));
  return nearest ? say.steps.nearestText(nearest) : say.steps.noText;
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
