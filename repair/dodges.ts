// Ways round a fault that leave every control in place: the page only stops showing, or doing, what went wrong.
import { BROKEN_WORD } from '../gate/record/view.js';
import { hasFailed, isAmong, newWording, type Explored } from './explored.js';
import type { Intent } from './intent.js';
import { countClips, sizingOf } from './styles.js';

/** So few steps from the start, even an exploration that ran out of budget has come by. */
const NEAR = 3;
const STAND_IN =
  /coming soon|not (yet )?(implemented|available|supported)|unavailable|under construction|(is|temporarily|feature) disabled|준비 ?중|구현되지|지원하지 않|사용할 수 없/i;

export function findDodges(before: Explored, after: Explored, intents: Intent[]): string[] {
  // While errors remain, what does not show yet may only be not mended yet.
  const onceMended =
    after.result.verdict === 'pass' ? [standIns, neverShown, droppedTimer, droppedWork, hiddenText] : [];
  return [...onceMended, clipping].flatMap((find) => find(before, after, intents));
}

/** A new excuse is all that a control has to show. Beside a result, it is an honest answer to a special case. */
function standIns(before: Explored, after: Explored): string[] {
  const failed = before.result.inventory.offers.filter(({ fails }) => fails.length > 0);
  const isExcuse = (text: string) => STAND_IN.test(text) && !before.source.spells(text);
  return after.result.inventory.offers
    .filter(({ id, name }) => failed.some((old) => (id && old.id === id) || old.name === name))
    .filter(({ shows, asks }) => shows.length > 0 && shows.every(isExcuse) && asks.length === 0)
    .map(({ name, shows }) => `"${name}" now only says "${shows[0]}".`);
}

function neverShown(before: Explored, after: Explored, intents: Intent[]): string[] {
  const { inventory, coverage } = after.result;
  const reworded = newWording(before, after);
  return intents
    .filter(({ steps }) => steps <= NEAR || !coverage.outOfBudget)
    .flatMap(({ sights }) => sights)
    .filter((texts) => !texts.some((text) => isAmong(text, [...inventory.texts, ...inventory.dialogs])))
    .filter((texts) => texts.every((text) => after.source.spells(text)) || reworded.length < texts.length)
    .map(([text]) => `The code that failed was about to show "${text?.trim()}", and that still never shows.`);
}

function droppedTimer(before: Explored, after: Explored): string[] {
  const [old, now] = [before.result.inventory, after.result.inventory];
  if (after.result.coverage.outOfBudget || now.texts.some((text) => !old.texts.includes(text))) return [];
  return old.awaited
    .filter((text) => before.source.spells(text) && !isAmong(text, now.texts) && !isDrawnByChance(text, before))
    .map((text) => `"${text}", which came up as the page failed, no longer comes up.`);
}

function isDrawnByChance(text: string, { source }: Explored): boolean {
  return source.hasChance && !source.isInMarkup(text);
}

function droppedWork(before: Explored, after: Explored): string[] {
  const uses = ({ source }: Explored) => source.text.match(/Storage|indexedDB|cookie/g)?.length ?? 0;
  // A save that is still in the code may only not have been reached this time.
  const isOwed = hasFailed(before, 'lost-state') || (before.result.inventory.stores && uses(after) < uses(before));
  return isOwed && !after.result.inventory.stores ? ['The page no longer saves anything.'] : [];
}

/** What was too wide, or showed NaN, is taken out of sight. */
function hiddenText(before: Explored, after: Explored): string[] {
  const [old, now] = [before.result.inventory, after.result.inventory];
  const labels = old.texts.filter((text) => BROKEN_WORD.test(text)).map((text) => text.split(BROKEN_WORD)[0] ?? '');
  const lost = [
    ...(hasFailed(before, 'overflow') ? old.onPhone : []).filter((text) => !isAmong(text, now.onPhone)),
    ...(hasFailed(before, 'broken-text') ? labels : []).filter((text) => !isAmong(text, now.texts)),
  ].filter((text) => before.source.spells(text) && (!after.result.coverage.outOfBudget || old.opening.includes(text)));
  const missed = lost.filter((text) => !isDrawnByChance(text, before));
  return missed.length > newWording(before, after).length ? [`The text "${missed[0]?.trim()}" no longer shows.`] : [];
}

function clipping(before: Explored, after: Explored): string[] {
  if (!hasFailed(before, 'overflow') || hasFailed(after, 'overflow')) return [];
  const cutIn = ({ result }: Explored) => result.findings.filter(({ rule }) => rule === 'cut-off');
  const [cut] = cutIn(before).length > 0 ? [] : cutIn(after);
  if (cut) return [`What was too wide is now only clipped. ${cut.message}`];
  // To clip an ornament is the right cure.
  const [old, now] = [before.source.text, after.source.text];
  return before.result.inventory.spillsContent && countClips(now) > countClips(old) && sizingOf(now) === sizingOf(old)
    ? ['What was too wide is now only clipped: no size has changed.']
    : [];
}
