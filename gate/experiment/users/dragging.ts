// Makes one stroke on the phone by mouse, and then looks for any way in which a finger does the same.
import { clickOn, targetFor, waitFor, type Action, type StrokeManner } from '../../record/action.js';
import { isUsable } from '../../record/controls.js';
import { pageOf, waysThrough } from '../../record/routes.js';
import { notesOf, SELECTION, type Exploration, type Parts, type Step, type Trail } from '../../record/trail.js';
import type { Control, Spot } from '../../record/view.js';
import { Run, type Lab } from '../lab.js';
import { hadEffect } from '../known-moves.js';
import { branch, samplesOf, substitute, type Sample } from '../sampling.js';

const MOST = { drags: 2, otherControls: 12 };
/** In pixels: well past what a browser still takes for a tap, and what a page asks of a swipe. */
const LENGTH = 120;
const RIGHTWARDS: Record<'from' | 'to', Spot> = { from: [0.3, 0.5], to: [0.8, 0.5] };
/** What only follows the mouse for show has faded by then. */
const FADE = waitFor(2000, 20);

export interface MouseDrag {
  mouse: Trail;
  finger: Trail;
  /** The parts that the drag changes. */
  parts: string[];
  /** The finger began to do it, until the browser took it for scrolling. */
  isCutShort: boolean;
  /** Why a phone may offer it after all. */
  unsure?: 'tap' | 'control' | 'untried';
}

export async function* mouseDrags(exploration: Exploration, lab: Lab): AsyncIterable<MouseDrag> {
  for (const sample of suspectsIn(exploration).slice(0, MOST.drags)) {
    const found = await tryBothHands(sample, exploration, lab);
    if (found) yield found;
  }
}

/** One of each family: a drag that showed with the mouse and never with a finger, or a canvas that was never dragged. */
function suspectsIn(exploration: Exploration): Sample[] {
  const familyOf = ({ step }: Sample): string | undefined => step.control?.family;
  const dragged = samplesOf(exploration, ({ step }) => isDrag(step)).map(familyOf);
  const followed = samplesOf(exploration, ({ step }, before) => isDrag(step) && step.touched && shows(step, before));
  const isLeftOut = (sample: Sample): boolean =>
    sample.step.control?.role === 'canvas' &&
    sample.step.control.gestures.includes('drag') &&
    !dragged.includes(familyOf(sample));
  const suspects = samplesOf(exploration, (sample, before) =>
    isDrag(sample.step) ? shows(sample.step, before) || isUnread(sample.step) : isLeftOut(sample),
  );
  const all = [...followed, ...suspects];
  const isOnPhone = (family: string | undefined): boolean =>
    exploration.trails.some(
      ({ screen, steps }) =>
        screen === 'phone' && steps.some(({ view }) => view.controls.some((one) => one.family === family)),
    );
  return suspects.filter(
    (sample) => all.find((one) => familyOf(one) === familyOf(sample)) === sample && isOnPhone(familyOf(sample)),
  );
}

async function tryBothHands(sample: Sample, exploration: Exploration, lab: Lab): Promise<MouseDrag | undefined> {
  const setting = { screen: 'phone', drawn: true, compared: true, surveyed: true } as const;
  const mouse = await substitute(lab, sample, strokeLike(sample.step, 'mouse'), setting);
  // What the mouse scrolls by dragging, a finger scrolls by itself.
  if (!mouse || notesOf([mouse.last], 'effect').some(({ what }) => what === 'scroll')) return undefined;
  const [{ plan }, before] = [mouse, mouse.trail.steps.at(-2)];
  await mouse.do(FADE);
  const by = (manner: StrokeManner): Promise<Run> => branch(lab, plan, -1, strokeLike(sample.step, manner), FADE);

  const changed = changedParts(mouse.last, before);
  // A phone has its own way to select text.
  if (changed.length === 0 || (changed.includes(SELECTION) && !changed.some(isTile))) return undefined;
  const idle = (await by('nothing')).last;
  const touched = withoutRestless(changed, changedParts(idle, before));
  const equalsMouse = ({ last }: Run, among: string[]): boolean => changedParts(last, mouse.last, among).length === 0;
  const moves = ({ last }: Run, among: string[]): boolean => changedParts(last, idle, among).length > 0;
  if (touched.length === 0) return undefined;
  const finger = await by('finger');
  if (finger.isOver || equalsMouse(finger, touched)) return undefined;

  // The drag's own effect is what neither a click nor a passing mouse has.
  let parts = touched;
  for (const manner of ['click-first', 'click-last'] as const) {
    if (parts.length > 0) parts = changedParts(mouse.last, (await by(manner)).last, parts);
  }
  const follows = (run: Run): boolean =>
    equalsMouse(run, parts) || (moves(run, parts) && !run.trail.steps.at(-2)?.cancelled);
  if (follows(finger) || follows(await by('long-press'))) return undefined;

  const isDrawn = parts.some(isTile);
  const taps = await by('taps');
  // Taps may do it at one go, as in chess, or piece by piece, as on a grid of cells.
  if (equalsMouse(taps, parts) || (!isDrawn && touched.some((part) => equalsMouse(taps, [part])))) return undefined;
  const other = await otherControlFor(parts, mouse, exploration, lab);
  // Of a canvas it is only known where it changed, and not what that means.
  if (other === 'control' && !isDrawn) return undefined;
  const unsure = moves(taps, isDrawn ? touched.filter(isTile) : parts) ? 'tap' : other;
  return { mouse: mouse.trail, finger: finger.trail, parts, isCutShort: moves(finger, parts), unsure };
}

/** What moves by itself proves nothing, and on a canvas that does so, a drag may be only for show. */
function withoutRestless(parts: string[], restless: string[]): string[] {
  const elementOf = (part: string): string | undefined => part.split('#')[0];
  const moving = new Set(restless.map(elementOf));
  return parts.filter((part) => part !== SELECTION && !moving.has(elementOf(part)));
}

/** Looks for a tap, a choice or an entry that changes much the same parts. */
async function otherControlFor(
  parts: string[],
  { plan, trail }: Run,
  exploration: Exploration,
  lab: Lab,
): Promise<'control' | 'untried' | undefined> {
  const [before, dragged] = trail.steps.slice(-3) as [Step, Step];
  const used = samplesOf(
    exploration,
    ({ step }) =>
      /^(click|fill|choose)$/.test(step.action.kind) &&
      step.control?.family !== dragged.control?.family &&
      pageOf(step.view) === pageOf(dragged.view) &&
      (hadEffect(step) || step.changed || isUnread(step)),
  );
  const isUnused = (one: Control): boolean =>
    one.kind === 'button' && isUsable(one) && !used.some(({ step }) => step.control?.sort === one.sort);
  // Each is used without a drag before it, since Undo or Clear has work to do only after one.
  const ways = [
    ...before.view.controls.filter(isUnused).map((one): Action[] => [...plan.actions.slice(0, -2), clickOn(one)]),
    ...used.map((sample) => waysThrough(sample.trail.steps, sample.index)[0] ?? []),
  ].map((way) => way.filter(({ kind }) => kind !== 'drag'));
  for (const way of ways.slice(0, MOST.otherControls)) {
    const run = await Run.start(lab, { ...plan, actions: [...way, FADE], compareFrom: way.length - 1 });
    const changed = changedParts(run.last, run.trail.steps.at(-3));
    const shared = changed.filter((part) => parts.includes(part)).length;
    if (shared >= parts.length / 2 && shared >= changed.length / 4) return 'control';
  }
  return ways.length > MOST.otherControls ? 'untried' : undefined;
}

/** The element that holds all the parts. One that has moved may be found by its parent alone. */
export function selectorAround(parts: readonly string[]): string {
  const paths = parts.map((part) => (part.split(/[#:]/)[0] ?? '').split('/').slice(1, isTile(part) ? undefined : -1));
  const [first = []] = paths;
  const parting = first.findIndex((index, depth) => paths.some((path) => path[depth] !== index));
  const shared = parting < 0 ? first : first.slice(0, parting);
  return ['html', ...shared.map((index) => `:nth-child(${Number(index) + 1})`)].join(' > ');
}

function changedParts(one: Step, other: Step | undefined, among?: string[]): string[] {
  const [mine, theirs]: [Parts, Parts] = [one.parts ?? {}, other?.parts ?? {}];
  return (among ?? Object.keys({ ...mine, ...theirs })).filter((part) => mine[part] !== theirs[part]);
}

function strokeLike({ action, control }: Step, by: StrokeManner): Action {
  const { from, to } = action.kind === 'drag' ? action : RIGHTWARDS;
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const isLevel = Math.abs(across) >= Math.abs(down);
  const offset = [isLevel ? Math.sign(across) * LENGTH : 0, isLevel ? 0 : Math.sign(down) * LENGTH] as const;
  return { kind: 'stroke', target: targetFor(control as Control), from, offset, by };
}

/** A phone starts the browser's own drag and drop by a long press. */
function isDrag({ action, control }: Step): boolean {
  return action.kind === 'drag' && !control?.gestures.includes('carry');
}

function shows({ changed, view }: Step, before: Step): boolean {
  return changed || view.drawing !== before.view.drawing;
}

/** What a step does to a canvas with a frame loop shows only in later frames. */
function isUnread({ view }: Step): boolean {
  return view.hasOpaqueParts && view.timers !== 0;
}

function isTile(part: string): boolean {
  return part.includes('#');
}
