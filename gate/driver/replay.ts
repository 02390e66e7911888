// The one way in which steps are played again: for experiments, for confirming a fault and for its pictures.
import { Notebook, type Lab, type Plan } from '../experiment/lab.js';
import type { Action } from '../record/action.js';
import type { Step, Trail } from '../record/trail.js';
import { OutOfTime } from './deadline.js';
import type { Attention, Driver } from './driver.js';

export class Replayer implements Lab {
  readonly notebook = new Notebook();
  /** No replay begins once this share of the check's time has gone. */
  timeShare = 1;
  private standing?: { plan: Plan; trail: Trail };

  constructor(private readonly driver: Driver) {}

  async replay(plan: Plan): Promise<Trail> {
    return this.notebook.find(plan) ?? this.notebook.add(plan, await this.play(plan));
  }

  /** Plays the steps of a trail once more, for the first picture and the last ones. A step that hung has none. */
  async photograph({ screen, seed, steps }: Trail, most: number): Promise<(Buffer | undefined)[]> {
    const { driver } = this;
    const pictures = [];
    driver.drawing = true;
    if (steps.some(({ action }) => needsNewTab(action))) await driver.close();
    for (const [index, { action, hang }] of steps.entries()) {
      if (hang || (index > 0 && driver.stranded)) break;
      const manner = { attention: 'passing' } as const;
      await (action.kind === 'open'
        ? driver.open(screen, seed, { ...manner, zone: action.zone })
        : driver.act(action, manner));
      pictures.push(index === 0 || index > steps.length - most ? await driver.screenshot() : undefined);
    }
    return pictures;
  }

  /** A plan that only adds to the last one goes on from where that ended. */
  private async play(plan: Plan): Promise<Trail> {
    const { driver, standing } = this;
    if (driver.deadline.isPast(this.timeShare)) throw new OutOfTime();
    driver.drawing = plan.drawn ?? false;
    const goesOn = standing?.trail === driver.trail && Notebook.continues(plan, standing.plan);
    this.standing = undefined;
    const survey = async (): Promise<void> => {
      if (plan.surveyed && driver.trail.steps.length > (plan.compareFrom ?? 0)) await driver.surveyParts();
    };
    if (!goesOn) {
      if (plan.actions.some(needsNewTab)) await driver.close();
      await driver.open(plan.screen, plan.seed, { attention: attentionTo(plan, 0), zone: plan.zone });
      await survey();
    }
    const { steps } = driver.trail;
    for (const action of plan.actions.slice(steps.length - 1)) {
      if (driver.stranded) break;
      await driver.act(action, { attention: attentionTo(plan, steps.length) });
      await survey();
    }
    this.standing = { plan, trail: driver.trail };
    return { ...driver.trail, steps: [...steps] satisfies Step[] };
  }
}

/** A tab that was once a phone never matches `(hover: hover)` again, and in one that had a mouse no tap raises :hover. */
function needsNewTab({ kind }: Action): boolean {
  return kind === 'point';
}

function attentionTo({ compareFrom = Infinity, traced }: Plan, step: number): Attention {
  return traced ? 'traced' : step >= compareFrom ? 'compared' : 'passing';
}
