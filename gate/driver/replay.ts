// The one way in which steps are played again: for experiments, for confirming a fault and for its pictures.
import { isDeepStrictEqual } from 'node:util';
import { Notebook, type Lab, type Plan } from '../experiment/lab.js';
import type { Action } from '../record/action.js';
import type { Answer, Question } from '../record/sight.js';
import type { Step, Trail } from '../record/trail.js';
import { OutOfTime } from './deadline.js';
import type { Driver } from './driver.js';
import type { Attention } from './step-watcher.js';
import { parkMouse } from './input.js';
import { answer, markedPicture } from './looking.js';
import type { Tab } from './tab.js';

/** How often a plan is begun anew when the session ends in the middle of it. */
const MOST_RETRIES = 2;

/** Where the browser is. */
interface Standing {
  plan: Plan;
  trail: Trail;
  /** The page has been looked at in another window, and may not go on as it would have. */
  isResized?: boolean;
  isParked?: boolean;
}

export class Replayer implements Lab {
  readonly notebook = new Notebook();
  /** No replay begins once this share of the check's time has gone. */
  timeShare = 1;
  private standing?: Standing;

  constructor(readonly driver: Driver) {}

  /** One for the same check, with a tab and a notebook of its own. */
  fork(): Replayer {
    return Object.assign(new Replayer(this.driver.fork()), { timeShare: this.timeShare });
  }

  async replay(plan: Plan): Promise<Trail> {
    return this.notebook.find(plan) ?? this.notebook.add(plan, await this.play(plan));
  }

  async look<Asked extends Question>(plan: Plan, question: Asked): Promise<Answer<Asked>> {
    const { driver, notebook } = this;
    const key = Notebook.keyOf(plan, question);
    if (!notebook.looks.has(key)) {
      if (driver.deadline.isPast(this.timeShare)) throw new OutOfTime();
      if (!this.standsAt(plan)) await this.play(plan);
      const answered = driver.stranded ? undefined : await driver.unlessHung((tab) => this.ask(tab, question));
      notebook.looks.set(key, answered ?? null);
      if (this.standing && 'display' in question)
        this.standing.isResized ||= !isDeepStrictEqual(question.display, plan.display);
    }
    return (notebook.looks.get(key) ?? undefined) as Answer<Asked>;
  }

  /**
   * Plays the steps of a trail once more, for the first picture and the last ones. A step that hung has none.
   * In the last, the flaw with the id `marked` is framed.
   */
  async photograph({ screen, seed, steps }: Trail, most: number, marked?: string): Promise<(Buffer | undefined)[]> {
    const { driver } = this;
    const pictures = [];
    driver.drawing = true;
    if (steps.some(({ action }) => needsNewTab(action))) await driver.close();
    for (const [index, { action, hang }] of steps.entries()) {
      if (hang || (index > 0 && driver.stranded)) break;
      const manner = { attention: 'passing' } as const;
      await (action.kind === 'open'
        ? driver.open(screen, seed, { ...manner, zone: action.zone, display: action.display })
        : driver.act(action, manner));
      if (driver.sessionEnd === 'lost') break;
      const isMarked = marked !== undefined && index === steps.length - 1;
      const picture = isMarked
        ? await driver.unlessHung((tab) => driver.withoutSecrets(tab, () => markedPicture(tab, marked)))
        : undefined;
      pictures.push(picture ?? (index === 0 || index > steps.length - most ? await driver.screenshot() : undefined));
    }
    return pictures;
  }

  /** The mouse would be over another thing at each width. What it brings up matters only for a text's whereabouts. */
  private async ask(tab: Tab, question: Question): Promise<Answer> {
    const { standing } = this;
    if (standing && !standing.isParked && question.ask !== 'whereabouts') {
      if (standing.plan.actions.length > 0) await parkMouse(tab);
      standing.isParked = true;
    }
    return answer(tab, question);
  }

  private standsAt(plan: Plan): boolean {
    const { driver, standing } = this;
    const isSame = standing?.plan.actions.length === plan.actions.length && Notebook.continues(plan, standing.plan);
    return isSame && standing.trail === driver.trail;
  }

  /** A plan that only adds to the last one goes on from where that ended. */
  private async play(plan: Plan, retries = MOST_RETRIES): Promise<Trail> {
    const { driver, standing } = this;
    if (driver.deadline.isPast(this.timeShare)) throw new OutOfTime();
    driver.drawing = plan.drawn ?? false;
    const goesOn = standing?.trail === driver.trail && !standing.isResized && Notebook.continues(plan, standing.plan);
    this.standing = undefined;
    const survey = async (): Promise<void> => {
      if (plan.surveyed && driver.trail.steps.length > (plan.compareFrom ?? 0)) await driver.surveyParts();
    };
    if (!goesOn) {
      if (plan.actions.some(needsNewTab)) await driver.close();
      await driver.open(plan.screen, plan.seed, {
        attention: attentionTo(plan, 0),
        zone: plan.zone,
        display: plan.display,
      });
      await survey();
    }
    const { steps } = driver.trail;
    for (const action of plan.actions.slice(steps.length - 1)) {
      if (driver.stranded) break;
      await driver.act(action, { attention: attentionTo(plan, steps.length) });
      await survey();
    }
    if (driver.sessionEnd === 'lost' && retries > 0) return this.play(plan, retries - 1);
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
