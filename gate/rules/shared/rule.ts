import type { Text } from '../../../language/text.js';
import type { Lab } from '../../experiment/lab.js';
import type { Severity } from '../../findings.js';
import type { Action } from '../../record/action.js';
import type { Widths } from '../../record/display.js';
import type { Flaw } from '../../record/sight.js';
import type { Exploration, SourcePlace, Step, Trail } from '../../record/trail.js';
import type { ElementRef } from '../../record/view.js';

/** The default export of a file in gate/rules. It never touches the browser. */
export interface Rule {
  /** The same as its file's. */
  name: string;
  level: Severity;
  /** Findings are listed by this. The lowest is the likeliest cause of the others. */
  rank: number;
  /** Rules on one topic ask for the same replays, so they share a tab. Those with none share another. */
  topic?: 'entries' | 'devices';
  /** Its row in docs/rules.md. */
  docs: { when: string; example: string; spares?: string };
  /** Reads one trail, in the light of all that was explored. An error that it finds is replayed before it counts. */
  inspect?: (trail: Trail, exploration: Exploration) => Suspicion[];
  /** Names its suspects and decides by experiments, which have been run on a fresh page already. */
  investigate?: (exploration: Exploration, lab: Lab) => AsyncIterable<Proof>;
  /** For a fault of layout that `inspect` found, the widths at which it shows. */
  measure?: (proof: Proof, lab: Lab) => Promise<Widths>;
}

/** What a test asserts, so that it fails on the fault and passes once that is mended. */
export type Symptom =
  | { kind: 'error' | 'blank' | 'hang' | 'no-change' | 'unreachable' | 'overflow' | 'font' }
  /** `part` is the host or the path of the address. */
  | { kind: 'failed-request'; part: string }
  | { kind: 'text'; word: string }
  | { kind: 'busy'; name: string }
  /** `openedAt` is the index of the step that opens the popup. */
  | { kind: 'dismissal'; openedAt: number }
  | { kind: 'empty-claim'; claim: string }
  /** Either a typed text that must show, or the index of the step after which the page must not be as new. */
  | { kind: 'lost'; text?: string; keptAt?: number }
  /** Texts that must show after the last step, texts that must not show `times` times or more, and one that some field, or none, must hold. */
  | { kind: 'texts'; shown?: string[]; gone?: string[]; times?: number; held?: string; unheld?: string }
  /** A reload must leave the texts that are worded as this one as they are. */
  | { kind: 'unsteady'; text: string }
  /** Two texts, of which the first must come before the second. */
  | { kind: 'order'; first: string; second: string }
  /** The last step must leave `value` in its field and not bring up `sign`. Unless `isTaken`, it must also say why. */
  | { kind: 'refusal'; field?: ElementRef; value: string; sign?: string; isTaken: boolean }
  /** A text shows at `most` so often, not counting where it is a part of `unless`. */
  | { kind: 'surplus'; text: string; most: number; unless?: string }
  | { kind: 'resent'; path: string; most: number }
  /** At `most` so many texts change during the last wait. Without a number, the markup stands still. */
  | { kind: 'running'; most?: number }
  /** The last stroke changes what `selector` finds. Without one, the browser leaves the finger to the page. */
  | { kind: 'unfollowed'; selector?: string }
  | { kind: 'unoffered'; name: string }
  | { kind: 'flaw'; flaw: Flaw }
  /** Its own lines of a Playwright test, to go before and after the last step. */
  | { kind: 'custom'; before?: string[]; after: string[] };

/** The other side of an experiment: the run with which the fault is compared. */
export interface Contrast {
  /** It ends at the step that is compared. */
  trail: Trail;
  /** What sets it apart, such as "In Seoul". */
  label: Text;
}

export interface Suspicion {
  /** The same fault has the same id, in whatever trail it shows. */
  id: string;
  message: Text;
  /** The index of the step at which it shows. */
  step: number;
  /** Why it falls short of proof. With a doubt it is a warning. */
  doubt?: Text;
  element?: ElementRef;
  place?: SourcePlace;
  callers?: SourcePlace[];
  symptom?: Symptom;
  contrast?: Contrast;
  widths?: Widths;
  /** The id of the flaw that its picture frames. */
  marked?: string;
  /** The actions to replay, where they are not simply those up to `step`. */
  route?: Action[];
  /** More actions, after which it must still hold. */
  followUp?: Action[];
  /** It must show at the last step of a replay, not only on the way. */
  lasting?: boolean;
  /** It is only a question, which a replay answers. If it does not show again, nothing is said. */
  tentative?: boolean;
  /** Its replay needs the pixels of canvases. */
  drawn?: boolean;
}

/** A suspicion and the trail in which it shows. */
export interface Proof {
  suspicion: Suspicion;
  trail: Trail;
}

export interface Sighting extends Proof {
  rule: Rule;
}

/** For a rule that looks at each step with those that led to it. */
export function eachStep(trail: Trail, inspect: (step: Step, soFar: Step[]) => Omit<Suspicion, 'step'>[]): Suspicion[] {
  return trail.steps.flatMap((step, index) =>
    step.done ? inspect(step, trail.steps.slice(0, index + 1)).map((found) => ({ ...found, step: index })) : [],
  );
}
