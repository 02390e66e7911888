// Follows a change that the page has announced, or that was made to a row: it must show, and last.
import { CONFIRMS_CHANGE, CONFIRMS_REMOVAL, DENIES, SETTLES } from '../../../language/forms.js';
import { REMOVES, REMOVES_FROM } from '../../../language/lists.js';
import { say } from '../../../language/say.js';
import { answersIn } from '../../record/claims.js';
import { moveAt, pageOf, waysThrough } from '../../record/routes.js';
import { countOf, listsIn, type Row } from '../../record/rows.js';
import { maskNumbers, without } from '../../record/text.js';
import { blockedIn, isData, type Exploration, type Step } from '../../record/trail.js';
import type { View } from '../../record/view.js';
import { contentOf } from '../compare.js';
import type { Fault } from '../fault.js';
import { calm } from '../forms/entering.js';
import { Run, type Lab } from '../lab.js';
import type { Sample } from '../sampling.js';
import { baseOf, rowUsedFor } from './row-changes.js';
import { isSameScreen, isUncovered, offersToSave, type Staleness } from './staleness.js';
import { leaveAndReturn } from './tour.js';

const MOST_CHANGES = 4;
const MOST_NEW_TEXTS = 8;
const LONGEST_WAY = 16;

type Change = Pick<Sample, 'trail' | 'index'>;

function announcementOf(step: Step): string | undefined {
  // A badge has one word, and a screen that comes up with many texts may have any among them.
  const removes = REMOVES.test(step.control?.name ?? '');
  const answers = step.view.timers || removes ? answersIn(step).filter((text) => !DENIES.test(text)) : [];
  return answers.length <= MOST_NEW_TEXTS || removes
    ? answers.find((text) => text.length < 100 && /\p{L}[ !]|[다요]\W*$/u.test(text) && CONFIRMS_CHANGE.test(text))
    : undefined;
}

function setsRowValue(steps: readonly Step[], index: number): boolean {
  const { control, response } = steps[index] as Step;
  return /^(switch|slider)$/.test(control?.role ?? '') && response === 'shown' && !!rowUsedFor(steps, index);
}

/** One for each sort of control, the announced ones first. */
export function changesIn({ trails }: Exploration): Change[] {
  const changes = new Map<string, Change & { rank: number }>();
  for (const trail of trails) {
    for (const [index, step] of trail.steps.entries()) {
      const { control, done, loaded, view } = step;
      if (!control || !done || loaded || control.kind === 'link' || control.kind === 'text') continue;
      const announcement = announcementOf(step);
      if (
        !(announcement ?? setsRowValue(trail.steps, index)) ||
        moveAt(trail.steps, index).some(({ kind }) => kind === 'fill')
      )
        continue;
      const id = `${control.family} ${pageOf(view)} ${CONFIRMS_CHANGE.exec(announcement ?? '')?.[0]}`;
      // A list of one is not known for a list.
      const rank = index + (announcement ? 0 : 1000) + (rowUsedFor(trail.steps, index) ? 0 : 100);
      if (rank < (changes.get(id)?.rank ?? Infinity)) changes.set(id, { trail, index, rank });
    }
  }
  return [...changes.values()].sort((a, b) => a.rank - b.rank).slice(0, MOST_CHANGES);
}

export async function followChange(
  { trail, index }: Change,
  exploration: Exploration,
  lab: Lab,
): Promise<Fault<Staleness> | undefined> {
  const wasAnnounced = announcementOf(trail.steps[index] as Step) !== undefined;
  const { screen, seed, steps } = trail;
  let run: Run | undefined;
  for (const actions of waysThrough(steps, index).filter(({ length }) => length <= LONGEST_WAY)) {
    const next = await Run.start(lab, { screen, seed, actions });
    if (!next.last.done || !(wasAnnounced ? announcementOf(next.last) : next.last.response === 'shown')) continue;
    const hasRow = rowUsedFor(next.trail.steps, next.trail.steps.length - 1) !== undefined;
    if (hasRow || !run) run = next;
    if (hasRow || !rowUsedFor(steps, index)) break;
  }
  if (!run || run.isOver || blockedIn([run.last]).some(isData)) return undefined;
  const [at, step] = [run.trail.steps.length - 1, run.last];
  const after = await calm(run);
  // What stays is a label, and no announcement, unless it is a whole sentence about a removal.
  const stays = (text: string): boolean =>
    after.texts.includes(text) && !(CONFIRMS_REMOVAL.test(text) && text === announcementOf(step));
  const answer = answersIn(step).find((text) => CONFIRMS_CHANGE.test(text) && !stays(text));
  if (wasAnnounced && !answer) return undefined;
  const fault = (answer && checkItShows(run, at, answer)) || (await checkItLasts(run, at, answer, exploration));
  return fault && { ...fault, element: run.trail.steps[baseOf(run.trail.steps, at) + 1]?.element };
}

/** The row whose own button was pressed, or whose page it was on, is in a list that has not changed at all. */
function checkItShows({ trail, last }: Run, at: number, answer: string): Fault<Staleness> | undefined {
  const { steps } = trail;
  const base = baseOf(steps, at);
  const seenAt = steps.slice(0, base + 1).findLastIndex(({ view }) => view.url === last.view.url && isUncovered(view));
  // What was entered since then may be the very thing that has been removed.
  const isOutdated = steps.slice(seenAt + 1, base + 1).some(({ action }) => action.kind === 'fill');
  const listed = isOutdated ? undefined : steps[seenAt]?.view;
  const before = (steps[base] as Step).view;
  const row = listed === before ? rowUsedFor(steps, at)?.row : listed && rowOpenIn(before, listed);
  if (!listed || !isSameScreen(listed, last.view)) return undefined;

  const names = steps.slice(base + 1, at + 1).map(({ control }) => control?.name ?? '');
  const verbOf = (text: string): string | undefined => SETTLES.exec(text)?.[0].toLowerCase();
  // Outside a row, only a question shows that there was something to cancel.
  const isOfAThing = row !== undefined || (names.length > 1 && listed === before);
  const settler = names.find(
    (name) => verbOf(name) && verbOf(name) === verbOf(answer) && isOfAThing && (row ?? listed).texts.includes(name),
  );
  // "Remove from favourites" changes only the look of its own button.
  const isRemover =
    listed.look === last.view.look || names.some((name) => REMOVES.test(name) && !REMOVES_FROM.test(name));
  // A list of one is not known for a list, but the answer may name its row.
  const isNamed = (text: string): boolean => /\p{L} \p{L}/u.test(text) && answer.includes(text) && !REMOVES.test(text);
  const isOfferedStill = names.some(
    (name) => REMOVES.test(name) && last.view.controls.some((one) => one.name === name),
  );
  const title = row?.title ?? (isOfferedStill && listed === before ? listed.texts.find(isNamed) : undefined);
  const gone = CONFIRMS_REMOVAL.test(answer) && isRemover ? title : settler;
  const other = { ...trail, steps: steps.slice(0, base + 1) };
  return gone
    ? {
        what: { kind: 'unchanged', title: row?.title, answer, text: gone, times: countOf(gone, last.view) },
        trail,
        other,
      }
    : undefined;
}

/** The one row of a list that a page of details is about. */
function rowOpenIn(details: View, listed: View): Row | undefined {
  const candidates = listsIn(listed)
    .filter(({ rows }) => rows.length > 1)
    .map(({ rows }) => rows.filter(({ title }) => details.texts.includes(title)));
  return candidates.find(({ length }) => length === 1)?.[0];
}

async function checkItLasts(
  run: Run,
  at: number,
  answer: string | undefined,
  exploration: Exploration,
): Promise<Fault<Staleness> | undefined> {
  const [other, after] = [run.trail, run.last.view];
  const before = (other.steps[baseOf(other.steps, at)] as Step).view;
  const differ = (one: string[], another: string[]): boolean =>
    without(one, another).length + without(another, one).length > 0;
  if (
    before.url !== after.url ||
    !differ(contentOf(before), contentOf(after)) ||
    !(await leaveAndReturn(run, exploration))
  )
    return undefined;
  const isUndone = (): boolean => !differ(contentOf(before), contentOf(run.last.view));
  if (!isUndone() || !(await calm(run), isUndone())) return undefined;

  const [text] = without(after.texts, before.texts).filter((one) => !before.texts.includes(one));
  const [old] = without(before.texts, after.texts).filter((one) => !after.texts.includes(one));
  // A row, or the page of one thing, shows data. Elsewhere it may be a setting of the screen.
  const isOfData = rowUsedFor(other.steps, at) !== undefined || /\/[*#]/.test(maskNumbers(pageOf(after)));
  const doubt = answer && isOfData && !offersToSave(after) ? undefined : say.findings.staleViewDoubts.draft;
  if (doubt && offersToSave(after)) return undefined;
  return { what: { kind: 'undone', text, old, answer }, trail: run.trail, other, doubt };
}
