// Takes the steps of one version of a page on the other. A control's key holds a hash of its code, so it is found anew.
import { distance } from 'fastest-levenshtein';
import { Run, type Lab } from '../gate/experiment/lab.js';
import { hadEffect } from '../gate/experiment/known-moves.js';
import { targetFor, type Action } from '../gate/record/action.js';
import { nameElement } from '../gate/record/describe.js';
import type { Step, Trail } from '../gate/record/trail.js';
import type { Control, Target, View } from '../gate/record/view.js';
import type { Observed } from '../gate/result.js';
import { capitalised } from '../language/en/grammar.js';
import { say } from '../language/say.js';
import { mapText, type Text } from '../language/text.js';
import type { Edit } from './edit.js';

export interface Labs {
  old: Lab;
  now: Lab;
}

/** A page before and after a repair. */
export interface Pair {
  labs: Labs;
  old: Observed;
  now: Observed;
  edit: Edit;
}

const NOWHERE = { key: 'none', family: '', place: -1 };

/** What makes two controls the same one, the surest first. */
const MARKS: ((control: Control) => string | undefined)[] = [
  ({ key, place }) => `${key} ${place}`,
  ({ id, name }) => id && `${id} ${name}`,
  ({ id }) => id,
  ({ role, name }) => `${role} ${name}`,
  ({ name }) => name,
  ({ family, place }) => `${family.replace(/ \w+$/, '')} ${place}`,
  ({ kind, field }) => (kind === 'surface' ? kind : field ? 'field' : 'press'),
];

/** Pairs off the controls of two views. Those that are left over at the end are paired in their order. */
export function counterpartOf(control: Control, from: View, to: View): Control | undefined {
  const [left, free] = [new Set(from.controls), new Set(to.controls)];
  for (const markOf of MARKS) {
    for (const one of left) {
      const mark = markOf(one);
      const other = mark && [...free].find((candidate) => markOf(candidate) === mark);
      if (!other) continue;
      if (one.key === control.key && one.place === control.place) return other;
      left.delete(one);
      free.delete(other);
    }
  }
  return undefined;
}

/** The steps up to `end`. A press on the way that did nothing is left out, since it may lead elsewhere now. */
export function routeTo(end: number, trail: Trail, { faults }: Observed): Trail {
  const dead = faults.map(({ rule, trail: { steps } }) => rule === 'dead-control' && steps.at(-1)?.control?.key);
  const isIdle = (step: Step) =>
    step.control && !hadEffect(step) && (!step.done || step.obstruction || dead.includes(step.control.key));
  const leftOut = (step: Step): Step => ({ ...step, action: { ...step.action, dry: true } });
  return { ...trail, steps: trail.steps.slice(0, end + 1).map((step) => (isIdle(step) ? leftOut(step) : step)) };
}

export async function follow(lab: Lab, { screen, seed, steps }: Trail, compareFrom?: number): Promise<Run> {
  const display = steps[0]?.action.kind === 'open' ? steps[0].action.display : undefined;
  const run = await Run.start(lab, { screen, seed, display, actions: [], compareFrom });
  for (const [index, step] of steps.slice(1).entries()) {
    if (!run.isOver) await run.do(translate(step, (steps[index] as Step).view, run.last.view));
  }
  return run;
}

export function translate({ action, control }: Pick<Step, 'action' | 'control'>, from: View, to: View): Action {
  const find = (target: Target, known?: Control): Target => {
    const other = known && counterpartOf(known, from, to);
    // The dice of a step go by the name in its target, so that stays.
    return target.key === '' ? target : { ...target, ...(other ? targetFor(other) : NOWHERE), name: target.name };
  };
  if (!('target' in action) || !action.target) return action;
  const target = find(action.target, control);
  if (action.kind !== 'carry') return { ...action, target };
  const onto = from.controls.find(({ key }) => key === action.onto.key);
  return { ...action, target, onto: find(action.onto, onto) };
}

export function isAlike(name: string, other: string): boolean {
  const [old, now] = [name.toLowerCase(), other.toLowerCase()];
  return now !== '' && (now.includes(old) || old.includes(now) || distance(old, now) <= old.length / 3);
}

export function subjectOf({ control, action }: Pick<Step, 'action' | 'control'>): Text {
  if (action.kind === 'press') return say.repair.key(action.key);
  if (action.kind === 'wait' && !control) return say.repair.timer;
  if (!control) return say.repair.step(action.kind);
  return mapText(nameElement({ ...control, path: control.id ? [`#${control.id}`] : [] }), capitalised);
}

export function threw({ errors }: Step): boolean {
  return errors.some(({ kind }) => kind === 'uncaught');
}

/** All that can be read at a step, even for a moment, in a dialog or on a canvas. */
export function textsAt({ view, texts, notes }: Step): string[] {
  return [
    ...view.texts,
    ...texts.filter((text) => !view.texts.includes(text)),
    ...notes.flatMap((note) => (note.kind === 'dialog' ? note.text : [])),
    ...Object.values(view.marks).flatMap((marks) => marks.flatMap(({ text }) => text ?? [])),
  ];
}
