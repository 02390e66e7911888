// Takes the same steps in Seoul and in Los Angeles, on the same local day, and looks for a calendar day that moves.
import { dayAfter, isDay, showsDay, tokensOf } from '../../record/days.js';
import { pageOf } from '../../record/routes.js';
import { fieldValuesAt, readableAt, timesIn } from '../../record/shown.js';
import { without } from '../../record/text.js';
import { notesOf, typedIn, type Exploration, type Step, type Trail } from '../../record/trail.js';
import type { Zone } from '../../record/zones.js';
import { repeatMove, type Lab } from '../lab.js';

const MOST_SUSPECTS = 3;

/**
 * The ways in which a day goes wrong. A day that was taken for midnight moves already in `nearUtc`, an hour from
 * UTC. An instant that is rightly shown in local time does not, unless it falls within that hour.
 */
const SLIPS = [
  { zone: 'America/Los_Angeles', other: 'Asia/Seoul', nearUtc: 'Atlantic/Cape_Verde', days: -1 },
  { zone: 'Asia/Seoul', other: 'America/Los_Angeles', nearUtc: 'Africa/Lagos', days: -1 },
  { zone: 'America/Los_Angeles', other: 'Asia/Seoul', nearUtc: 'Atlantic/Cape_Verde', days: 1 },
] as const;

interface Side {
  zone: Zone;
  trail: Trail;
  day: string;
  text: string;
}

export interface MovedDay {
  right: Side;
  wrong: Side;
  wasTyped: boolean;
}

/** Only the first is looked for, since one formatter is behind most of a page's dates. */
export async function findMovedDay(exploration: Exploration, lab: Lab): Promise<MovedDay | undefined> {
  for (const { trail, index, days } of suspectsIn(exploration).slice(0, MOST_SUSPECTS)) {
    const run = await repeatMove(lab, trail, index, (step) => showsAny(readableAt(step), days), { zone: 'Asia/Seoul' });
    const moved = run && (await findMove((zone) => lab.replay({ ...run.plan, zone })));
    if (moved) return moved;
  }
  return undefined;
}

async function findMove(replayIn: (zone: Zone) => Promise<Trail>): Promise<MovedDay | undefined> {
  for (const { zone, other, nearUtc, days } of SLIPS) {
    const [right, wrong] = [await replayIn(other), await replayIn(zone)];
    const [rightTexts, wrongTexts] = [textsOf(right), textsOf(wrong)];
    const known = calendarDaysIn([...right.steps, ...wrong.steps]);
    for (const [at, text] of wrongTexts.entries()) {
      const twin = rightTexts[at] ?? '';
      const isInLine = rightTexts.length === wrongTexts.length || rightTexts[at - 1] === wrongTexts[at - 1];
      // In a run of days, each wrong one but the first is also the right text of its neighbour.
      if (twin === text || !isInLine || timesIn(wrongTexts, text) <= timesIn(rightTexts, text)) continue;
      const shows = (texts: string[], day: string): boolean => showsDay(texts[at] ?? '', day, besideOf(texts, at));
      const day = known.find(
        (one) => shows(rightTexts, one) && !shows(wrongTexts, one) && shows(wrongTexts, dayAfter(one, days)),
      );
      if (!day) continue;
      const third = textsOf(await replayIn(nearUtc));
      if (!shows(third, dayAfter(day, days)) || shows(third, day)) continue;
      return {
        right: { zone: other, trail: right, day, text: twin },
        wrong: { zone, trail: wrong, day: dayAfter(day, days), text },
        wasTyped: typedIn(right.steps).includes(day),
      };
    }
  }
  return undefined;
}

/** The steps that bring up a known day: for each page, the first with a typed one and the first with any other. */
function suspectsIn({ trails }: Exploration): { trail: Trail; index: number; days: string[] }[] {
  const suspects = new Map<string, { trail: Trail; index: number; days: string[]; isTyped: boolean }>();
  for (const trail of trails) {
    const days = calendarDaysIn(trail.steps);
    if (days.length === 0) continue;
    const typed = typedIn(trail.steps).filter(isDay);
    for (const [index, step] of trail.steps.entries()) {
      const before = trail.steps[index - 1];
      const filled =
        step.action.kind === 'fill' ? [] : without(fieldValuesAt(step), before ? fieldValuesAt(before) : []);
      const texts = [...step.texts, ...filled];
      for (const [isTyped, some] of [[true, typed] as const, [false, days] as const]) {
        const id = `${isTyped} ${step.view.url && pageOf(step.view)}`;
        const isFirst = index < (suspects.get(id)?.index ?? Infinity);
        const wasTyped = (day: string): boolean => typedIn(trail.steps.slice(0, index + 1)).includes(day);
        if (!isFirst || !step.done) continue;
        const wanted = some.filter((day) => (typed.includes(day) ? isTyped && wasTyped(day) : true));
        if (showsAny(texts, wanted)) suspects.set(id, { trail, index, days: wanted, isTyped });
      }
    }
  }
  return [...suspects.values()].sort((a, b) => Number(b.isTyped) - Number(a.isTyped) || a.index - b.index);
}

/** Those that were typed, and those that the page itself treated as a day with no time. */
function calendarDaysIn(steps: readonly Step[]): string[] {
  return [...new Set([...typedIn(steps), ...notesOf(steps, 'days').flatMap(({ days }) => days)])].filter(isDay);
}

/** A day before or after counts too, as the machine's own zone may have moved it. */
function showsAny(texts: readonly string[], days: readonly string[]): boolean {
  const near = days.flatMap((day) => [day, dayAfter(day, -1), dayAfter(day, 1)]);
  return texts.some((text, at) => {
    const tokens = tokensOf(text);
    return near.some((day) => tokens.includes(String(+day.slice(8))) && showsDay(text, day, besideOf(texts, at)));
  });
}

function besideOf(texts: readonly string[], at: number): string[] {
  return [texts[at - 1] ?? '', texts[at + 1] ?? ''];
}

function textsOf({ steps }: Trail): string[] {
  return readableAt(steps.at(-1) as Step);
}
