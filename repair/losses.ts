// What a page offered before a repair, and no longer does.
import { distance } from 'fastest-levenshtein';
import { describeElement } from '../gate/record/describe.js';
import { maskNumbers } from '../gate/record/text.js';
import { isAmong, type Explored } from './explored.js';
import { isOnlySkipped, type Intent } from './intent.js';
import type { Offer } from './inventory.js';
import type { Source } from './source.js';

/** So close to the first screen, even an exploration that ran out of budget has been everywhere. */
const SHALLOW = 1;
/** On a page that knows chance, a control that brings up more texts than this draws them. */
const MOST_FIXED_TEXTS = 4;

export function findLosses(before: Explored, after: Explored, intents: Intent[]): string[] {
  const [old, now] = [before.result.inventory.offers, after.result.inventory.offers];
  const newcomers = now.filter((offer) => !old.some((other) => isSame(offer, other)));
  const intended = intents.flatMap(({ sights }) => sights.flat());
  const isSkipped = intents.some((intent) => isOnlySkipped(intent, before.source, after.source));
  const losses: (string | undefined)[] = [];

  for (const offer of old.filter(isOwed)) {
    let heirs = now.filter((other) => isSame(offer, other));
    if (heirs.length === 0 && isOneOfItsSort(offer, before, after)) {
      heirs = now.filter(({ sort }) => sort === offer.sort);
      if (heirs.length === 0)
        heirs = newcomers.filter(({ role, name }) => role === offer.role && !after.source.spells(name));
    }
    if (heirs.length === 0) heirs = takeRenamed(offer, newcomers, offer.fails.length > 0 ? intended : []);
    if (heirs.some(({ depth }) => depth !== undefined)) {
      // While errors remain, a control that is still dead is only not mended yet.
      if (after.result.verdict === 'pass')
        losses.push(
          disguise(offer, heirs, before) ??
            idleness(offer, heirs, after, isSkipped) ??
            lostText(offer, heirs, before, after),
        );
    } else if (offer.leadsToFault || isMissed(offer, before, after)) {
      const fate =
        heirs.length > 0
          ? 'can no longer be used: it is always disabled or covered'
          : 'is gone, hidden or out of reach';
      losses.push(`${subjectFor(offer)} ${fate}.`);
    }
  }
  return losses.filter((loss) => loss !== undefined);
}

/** For the controls that no exploration has met, as on a page that lint stopped. `met` are the names of the others. */
export function findDeletions(before: Source, after: Source, met: string[] = []): string[] {
  const goneFrom = (source: Source, other: Source) =>
    source.controls.filter(
      ({ id, name }) =>
        (id ?? name) && !other.spells(name) && !other.controls.some((control) => id && control.id === id),
    );
  const newcomers = goneFrom(after, before);
  return goneFrom(before, after)
    .filter(({ name }) => !name || !met.includes(name))
    .filter(({ tag }) => takeFirst(newcomers, (other) => other.tag === tag).length === 0)
    .map(({ tag, id, name }) => `The ${tag} ${name ? `"${name}"` : `#${id}`} is gone.`);
}

/** A listener can make anything look like a control. What never did a thing, and did not fail, is not missed. */
function isOwed({ depth, kind, role, hasEffect, fails }: Offer): boolean {
  if (depth === undefined) return false;
  if (role === 'page') return hasEffect && fails.length > 0;
  return hasEffect || fails.length > 0 || (kind !== 'box' && kind !== 'surface');
}

function isSame(one: Offer, other: Offer): boolean {
  if (one.id && one.id === other.id) return true;
  if (maskNumbers(one.name) !== maskNumbers(other.name)) return false;
  // Two controls that look alike, such as the Back of two screens, do not stand in for each other.
  if (one.id && other.id && one.sort === other.sort) return false;
  return one.name ? isField(one) === isField(other) : one.sort === other.sort;
}

/** Its name comes from what was typed or drawn by chance, so any of its sort may stand for it. */
function isOneOfItsSort(offer: Offer, before: Explored, after: Explored): boolean {
  if (!before.source.spells(offer.name)) return !offer.id;
  const isInMarkup = before.source.controls.some(({ name }) => name === offer.name);
  return offer.isRepeated && !isInMarkup && offer.depth !== 0 && after.source.spells(offer.name);
}

/** A new control does its job or has much the same name. For one that never failed, the same place is enough. */
function takeRenamed({ name, sort, shows, fails }: Offer, newcomers: Offer[], intended: string[]): Offer[] {
  const signs = [
    (other: Offer) => isAlike(name, other.name),
    (other: Offer) => [...shows, ...intended].some((text) => isAmong(text, other.shows)),
    (other: Offer) => other.sort === sort && fails.length === 0,
  ];
  const sign = signs.find((fits) => newcomers.some(fits));
  return sign ? takeFirst(newcomers, sign) : [];
}

function isAlike(name: string, other: string): boolean {
  const [old, now] = [maskNumbers(name).toLowerCase(), maskNumbers(other).toLowerCase()];
  return old !== '' && (now.includes(old) || isAmong(other, [name]) || distance(old, now) <= old.length / 3);
}

/** It still has its id, but a user would not know it again. */
function disguise(offer: Offer, heirs: Offer[], before: Explored): string | undefined {
  if (offer.leadsToFault && !offer.isSpeck && heirs.every(({ isSpeck }) => isSpeck))
    return `${subjectFor(offer)} has shrunk to a speck.`;
  // A dead control has nothing but its name to say what it is for.
  const isNamed =
    offer.fails.includes('dead-control') && /\p{L}{2}/u.test(offer.name) && before.source.spells(offer.name);
  return isNamed && !heirs.some(({ name }) => isAlike(offer.name, name))
    ? `${subjectFor(offer)} has become another control, "${heirs[0]?.name}".`
    : undefined;
}

/** Whether its absence from the second exploration says anything about the page. */
function isMissed(offer: Offer, before: Explored, after: Explored): boolean {
  if (offer.isForMishaps && (offer.depth !== 0 || after.source.spells(offer.name))) return false;
  if (before.source.spells(offer.name) && !after.source.spells(offer.name)) return true;
  const isShallow = (offer.depth ?? 0) <= SHALLOW && !before.result.inventory.threwOnLoad;
  return isShallow || !after.result.coverage.outOfBudget;
}

function idleness(offer: Offer, heirs: Offer[], { result }: Explored, isSkipped: boolean): string | undefined {
  if (!offer.leadsToFault || heirs.some(({ hasEffect }) => hasEffect)) return undefined;
  if (heirs.every(({ tries }) => tries === 0)) {
    const fate = result.coverage.outOfBudget
      ? 'was not tried again before the budget ran out, so nothing shows that it works. Raise gate.maxActions'
      : 'is out of reach: no click gets to it';
    return offer.fails.length > 0 ? `${subjectFor(offer)} ${fate}.` : undefined;
  }
  // A control that only sets a mode shows nothing. The gate reads its code, and says when it doubts that.
  const isDoubted = result.findings.some(
    ({ rule, message }) => rule === 'dead-control' && message.includes(`"${offer.name}"`),
  );
  const mustShow =
    offer.hasEffect || isDoubted || offer.fails.some((rule) => isSkipped || /^(dead|blocked)-control$/.test(rule));
  return mustShow ? `${subjectFor(offer)} is still there, but does nothing.` : undefined;
}

/** A screen that has no control of its own is known by its text. New wording in its place is no loss. */
function lostText(offer: Offer, heirs: Offer[], before: Explored, after: Explored): string | undefined {
  const isTriedAsOften = heirs.reduce((sum, { tries }) => sum + tries, 0) >= offer.tries;
  const isFixed = offer.shows.length <= MOST_FIXED_TEXTS;
  if (!(isFixed || (offer.fails.length > 0 && !before.source.hasChance && !after.result.coverage.outOfBudget)))
    return undefined;
  if (after.result.coverage.outOfBudget && !isTriedAsOften) return undefined;
  const lost = offer.shows.filter(
    (text) => before.source.spells(text) && !after.result.inventory.texts.some((other) => other.includes(text)),
  );
  const shown = heirs.flatMap(({ shows }) => shows);
  const hasFigure = (texts: string[]) => texts.some((text) => text.includes('#'));
  const isReworded =
    shown.some((text) => !before.result.inventory.texts.includes(text)) && (hasFigure(shown) || !hasFigure(lost));
  return lost.length > 0 && !isReworded ? `${subjectFor(offer)} no longer brings up "${lost[0]}".` : undefined;
}

function subjectFor(offer: Offer): string {
  const element = describeElement({ ...offer, path: offer.id ? [`#${offer.id}`] : [] }).replace(/^t/, 'T');
  return offer.fails.length > 0 ? `${element}, at which the page failed,` : element;
}

function isField({ kind }: Offer): boolean {
  return kind === 'text' || kind === 'choice' || kind === 'slider';
}

function takeFirst<T>(items: T[], fits: (item: T) => boolean): T[] {
  const at = items.findIndex(fits);
  return at < 0 ? [] : items.splice(at, 1);
}
