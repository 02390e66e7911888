// How a rule asks for an experiment. It never holds a page: it hands over a plan and gets a trail.
import { isTampering, type Action } from '../record/action.js';
import type { Display } from '../record/display.js';
import { BAD_LINK } from '../record/markers.js';
import { waysThrough } from '../record/routes.js';
import type { Answer, Question } from '../record/sight.js';
import { hash } from '../record/text.js';
import { actionsOf, type Screen, type Step, type Trail } from '../record/trail.js';
import type { Zone } from '../record/zones.js';

/** Steps to take on a fresh page with empty storage. */
export interface Plan {
  screen: Screen;
  seed: number;
  actions: readonly Action[];
  /** The index of the first step whose view will be compared with another run's. Opening the page is step 0. */
  compareFrom?: number;
  /** Every step is compared, and tells which code ran in it. */
  traced?: boolean;
  /** Canvases are really drawn. */
  drawn?: boolean;
  /** The steps that are compared have their `parts`. */
  surveyed?: boolean;
  zone?: Zone;
  display?: Display;
  /** Tells apart runs that are otherwise the same. */
  run?: number;
}

/** The search itself could have taken these steps, so every rule may read them, and a repair must keep what they show. */
export function isOrdinary({ actions, zone, display }: Plan): boolean {
  const isSpecial = (action: Action): boolean =>
    isTampering(action) ||
    action.dry ||
    action.again ||
    (action.kind === 'fill' && action.value === BAD_LINK) ||
    /^(compose|stroke|point)$/.test(action.kind);
  return !zone && !display && !actions.some(isSpecial);
}

export interface Replaying {
  /** The trail has a step for opening the page and one for each action, unless the page hung or was left. */
  replay(plan: Plan): Promise<Trail>;
}

export interface Lab extends Replaying {
  /** Asks how the screen looks on which a plan ends. */
  look<Asked extends Question>(plan: Plan, question: Asked): Promise<Answer<Asked>>;
}

export interface Replay {
  plan: Plan;
  trail: Trail;
}

/** The replays of a check. A plan is played once, however many rules ask for it or for a beginning of it. */
export class Notebook {
  constructor(
    readonly replays: Replay[] = [],
    readonly looks = new Map<string, Answer | null>(),
  ) {}

  /** What an answer is kept under in `looks`. */
  static keyOf({ actions, ...setting }: Plan, question: Question): string {
    return `${hash(JSON.stringify([settingOf(setting), actions]))} ${JSON.stringify(question)}`;
  }

  /** Whether `plan` is `earlier`, with or without more actions. */
  static continues(plan: Plan, earlier: Plan): boolean {
    const isSame = (action: Action, at: number): boolean =>
      action === plan.actions[at] || JSON.stringify(action) === JSON.stringify(plan.actions[at]);
    return settingOf(plan) === settingOf(earlier) && earlier.actions.every(isSame);
  }

  find(plan: Plan): Trail | undefined {
    const { trail } = this.replays.find((replay) => Notebook.continues(replay.plan, plan)) ?? {};
    return trail && { ...trail, steps: trail.steps.slice(0, plan.actions.length + 1) };
  }

  /** Takes in what another has, and this one lacks. */
  absorb({ replays, looks }: Notebook): void {
    for (const { plan, trail } of replays) if (!this.find(plan)) this.add(plan, trail);
    for (const [key, answer] of looks) if (!this.looks.has(key)) this.looks.set(key, answer);
  }

  add(plan: Plan, trail: Trail): Trail {
    const begun = this.replays.findIndex((replay) => Notebook.continues(plan, replay.plan));
    this.replays[begun < 0 ? this.replays.length : begun] = { plan, trail };
    return trail;
  }
}

function settingOf({
  screen,
  seed,
  compareFrom,
  traced,
  drawn,
  surveyed,
  zone,
  display,
  run,
}: Omit<Plan, 'actions'>): string {
  return [screen, seed, compareFrom, !traced, !drawn, !surveyed, zone, display && JSON.stringify(display), run].join();
}

/** A run that is led step by step, by what the page shows. */
export class Run {
  private constructor(
    private readonly lab: Lab,
    public plan: Plan,
    public trail: Trail,
  ) {}

  static async start(lab: Lab, plan: Plan): Promise<Run> {
    return new Run(lab, plan, await lab.replay(plan));
  }

  get last(): Step {
    return this.trail.steps.at(-1) as Step;
  }

  /** The page hung or was left. */
  get isOver(): boolean {
    return this.trail.steps.length <= this.plan.actions.length || this.last.hang !== undefined;
  }

  look<Asked extends Question>(question: Asked): Promise<Answer<Asked>> {
    return this.lab.look(this.plan, question);
  }

  /** How it would have gone with another last action. The run itself stays as it is. */
  withLast(action: Action): Promise<Trail> {
    return this.lab.replay({ ...this.plan, actions: this.plan.actions.with(-1, action) });
  }

  /** Takes back all but so many actions. */
  async rewind(count: number): Promise<void> {
    this.plan = { ...this.plan, actions: this.plan.actions.slice(0, count) };
    this.trail = await this.lab.replay(this.plan);
  }

  /** Returns the new steps. */
  async do(...actions: Action[]): Promise<Step[]> {
    const { length } = this.trail.steps;
    this.plan = { ...this.plan, actions: [...this.plan.actions, ...actions] };
    this.trail = await this.lab.replay(this.plan);
    return this.trail.steps.slice(length);
  }
}

/** Makes again the move that ends at a step of a trail, by the shortest way on which it goes as it did. */
export async function repeatMove(
  lab: Lab,
  { screen, seed, steps }: Trail,
  index: number,
  goesAsBefore: (step: Step) => boolean,
  { zone, longest = Infinity }: { zone?: Zone; longest?: number } = {},
): Promise<Run | undefined> {
  let wasReached = false;
  // A step that seemed to do nothing may be needed after all.
  const everyStep = actionsOf(steps.slice(0, index + 1));
  for (const actions of [...waysThrough(steps, index), everyStep]) {
    if ((actions === everyStep && wasReached) || actions.length > longest) break;
    const run = await Run.start(lab, { screen, seed, zone, actions, compareFrom: actions.length - 1 });
    const { done, control, obstruction } = run.last;
    if (run.isOver || !done || obstruction || control?.key !== steps[index]?.control?.key) continue;
    if (goesAsBefore(run.last)) return run;
    wasReached = true;
  }
  return undefined;
}
