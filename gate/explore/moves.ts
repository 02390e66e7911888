// Everything that a user could do next.
import { pick, targetFor, type Action } from '../record/action.js';
import { gesturesFor, isUsable } from '../record/controls.js';
import { isFileInput } from '../record/files.js';
import { pageOf } from '../record/routes.js';
import { maskNumbers } from '../record/text.js';
import type { Control, Gesture, Mark, Spot, Target, View } from '../record/view.js';
import { STARTS, UNDOES } from '../../language/words.js';
import { fieldsBySubmitter, fillings } from './forms.js';
import type { Circumstances, Move } from './move.js';
import { pageMoves } from './page-moves.js';

const SWIPES: [Spot, Spot][] = [
  [[0.3, 0.5], [0.8, 0.55]], [[0.5, 0.3], [0.55, 0.8]], [[0.7, 0.5], [0.2, 0.45]], [[0.5, 0.7], [0.45, 0.2]],
]; // prettier-ignore
const MOST_LABELS = 6;
const LONG_FORM = 3;
const SIMPLE_GESTURES = ['double-click', 'right-click', 'hover', 'hold', 'wheel'] as const satisfies Gesture[];

export function movesIn(view: View, circumstances: Circumstances): Move[] {
  // A framework's libraries listen to the whole page, only to close their popups.
  const isBackground = ({ role }: Control): boolean =>
    role === 'page' && circumstances.guessesKeys && !view.hasOpaqueParts && view.controls.length > 3;
  const usable = view.controls.filter((control) => isUsable(control) && !isBackground(control));
  const keyCounts = new Map<string, number>();
  for (const { key } of view.controls) keyCounts.set(key, (keyCounts.get(key) ?? 0) + 1);
  const forms = fieldsBySubmitter(usable);
  for (const button of forms.keys()) if (circumstances.loners.has(button.sort)) forms.delete(button);
  const inLongForms = new Set([...forms.values()].filter(({ length }) => length >= LONG_FORM).flat());
  return [
    ...usable.flatMap((control) => {
      const id = keyCounts.get(control.key) === 1 ? control.key : `${control.key} ${control.place}`;
      const moves = control.obstructed
        ? [
            {
              id: 'obstructed',
              appeal: 1,
              variants: 1,
              actions: (): Action[] => [{ kind: 'click', target: targetFor(control) }],
            },
          ]
        : control.field
          ? fieldMoves(control, usable, view)
          : [
              ...pointerMoves(control, usable, forms.get(control), circumstances),
              ...siblingMoves(control, usable, view),
              ...markMoves(control, view.marks[view.controls.indexOf(control)]),
            ];
      return moves.map((move) => ({
        ...move,
        id: `${move.id} ${id}`,
        family: `${move.id} ${control.family}`,
        sort: `${move.id} ${control.sort}`,
        isPlain:
          /^(click|submit|fill|choose|sibling)$/.test(move.id) && (control.kind !== 'box' || control.wiring === 'own'),
        // Handing in the form goes through its fields in every way.
        ...(inLongForms.has(control) && control.kind === 'text' && { isPlain: false, variants: 1, appeal: 0.1 }),
        control,
      }));
    }),
    ...pageMoves(view, circumstances).map((move) => ({ ...move, sort: move.id })),
  ];
}

type ControlMove = Omit<Move, 'family' | 'sort'>;

function pointerMoves(
  control: Control,
  usable: Control[],
  fields: Control[] | undefined,
  { asks, random, keys }: Circumstances,
): ControlMove[] {
  const target = targetFor(control);
  const has = (gesture: Gesture): boolean => gesturesFor(control).includes(gesture);
  const spot = (): Spot => [0.05 + Math.floor(random() * 90) / 100, 0.05 + Math.floor(random() * 90) / 100];
  const click: Action = { kind: 'click', target };
  const moves: ControlMove[] = [];

  if (control.kind === 'surface') {
    moves.push({
      id: 'click',
      appeal: 0.7,
      variants: 4,
      actions: (round) => [{ ...click, at: round ? spot() : undefined }],
    });
  } else if (control.picker && control.picker !== 'open') {
    const variants = isFileInput(control) ? 1 : 3;
    moves.push({ id: 'choose', appeal: 0.9, variants, actions: (round) => pick(control, round + 1) });
  } else if (fields) {
    moves.push({
      id: 'submit',
      appeal: appealOf(control),
      variants: 4,
      actions: (round) => [...fillings(fields, usable, round), click],
    });
  } else {
    const variants = asks.has(control.key) ? 2 : 1;
    const answer = (round: number): string | false => (round % 3 === 1 ? false : 'Wexley');
    moves.push({
      id: 'click',
      appeal: appealOf(control),
      variants,
      actions: (round) => [{ ...click, answer: answer(round) }],
    });
  }
  for (const kind of SIMPLE_GESTURES.filter(has))
    moves.push({ id: kind, appeal: 0.4, variants: 1, actions: () => [{ kind, target }] });
  if (has('drag')) {
    const drag = (round: number): Action => {
      const [from, to] = SWIPES[round] ?? [spot(), spot()];
      return { kind: 'drag', target, from, to };
    };
    moves.push({
      id: 'drag',
      appeal: 0.6,
      variants: control.kind === 'surface' ? 4 : 1,
      actions: (round) => [drag(round)],
    });
  }
  const zones = has('carry') ? usable.filter((other) => other !== control && other.gestures.includes('drop')) : [];
  if (zones.length > 0) {
    const zone = (): Target => targetFor(zones[Math.floor(random() * zones.length)] ?? control);
    moves.push({ id: 'carry', appeal: 0.8, variants: 2, actions: () => [{ kind: 'carry', target, onto: zone() }] });
  }
  if (has('keys')) {
    const own = control.kind === 'surface' ? keys : [control.role === 'slider' ? 'ArrowRight' : 'Enter'];
    moves.push(
      ...own.map((key) => ({
        id: `press ${key}`,
        appeal: 0.5,
        variants: 1,
        actions: (): Action[] => [{ kind: 'press', key, target }],
      })),
    );
  }
  return moves;
}

/** A link to another page of the same kind leaves the page's state in place: the last tab may be one that is not there. */
function siblingMoves(link: Control, usable: Control[], view: View): ControlMove[] {
  if (link.sort !== `link ${pageOf(view)}` || !link.sort.includes('*')) return [];
  const buttons = usable.filter(({ kind, name }) => kind === 'button' && name && !UNDOES.test(name));
  const lastOfRow = buttons.find(
    ({ family, place }) => place > 0 && !buttons.some((one) => one.family === family && one.place > place),
  );
  const actions = (): Action[] => [lastOfRow ?? link, link].map((one) => ({ kind: 'click', target: targetFor(one) }));
  return lastOfRow ? [{ id: 'sibling', appeal: 0.8, variants: 1, actions }] : [];
}

/** The words on a canvas may be its buttons, and its shapes what is to be hit. */
function markMoves(canvas: Control, marks: Mark[] = []): ControlMove[] {
  const clickOn = (mark?: Mark): Action[] => [{ kind: 'click', target: targetFor(canvas), at: mark?.at }];
  const labels = marks
    .filter(({ text = '' }) => /^[^:]{2,24}$/.test(text) && /\p{L}/u.test(text))
    .slice(0, MOST_LABELS);
  const shapes = marks.filter(({ text }) => text === undefined).reverse();
  const onLabels = labels.map((label) => ({
    id: `label ${maskNumbers(label.text ?? '')}`,
    appeal: STARTS.test(label.text ?? '') ? 0.9 : 0.5,
    variants: 1,
    actions: () => clickOn(label),
  }));
  if (shapes.length === 0) return onLabels;
  const variants = Math.min(shapes.length, 4);
  return [
    ...onLabels,
    { id: 'shape', appeal: 0.7, variants, actions: (round) => clickOn(shapes[round % shapes.length]) },
  ];
}

function appealOf({ name, kind, chosen, wiring }: Control): number {
  if (UNDOES.test(name)) return 0.45;
  if (kind === 'link') return wiring === 'own' ? 0.7 : 0.5;
  if (kind === 'box' && wiring !== 'own') return wiring === 'delegated' ? 0.8 : 0.4;
  return chosen ? 0.6 : STARTS.test(name) ? 1.1 : 1;
}

function fieldMoves(control: Control, usable: Control[], { controls }: View): ControlMove[] {
  const { field, kind } = control;
  if (kind === 'choice') {
    // The option that is already chosen comes last, so that it is a change too.
    const options = field?.options ?? [];
    const option = (round: number): string => options[(round + 1) % options.length] ?? '';
    const choose = (round: number): Action[] => [{ kind: 'choose', target: targetFor(control), option: option(round) }];
    return options.length > 1
      ? [{ id: 'choose', appeal: 0.9, variants: Math.min(options.length, 8), actions: choose }]
      : [];
  }
  const enter: Action[] =
    kind === 'text' && field?.type !== 'textarea' && (control.form !== undefined || control.gestures.includes('keys'))
      ? [{ kind: 'press', key: 'Enter', target: targetFor(control) }]
      : [];
  const variants = kind === 'slider' ? 3 : 4;
  // Enter would take away the entry that the button after it waits for, so that would never be pressed.
  const isAwaited = controls[controls.indexOf(control) + 1]?.disabled;
  const actions = (round: number): Action[] => [
    ...fillings([control], usable, round),
    ...(isAwaited && round === 0 ? [] : enter),
  ];
  return [{ id: 'fill', appeal: 0.9, variants, actions }];
}
