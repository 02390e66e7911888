import { placesOf } from '../inspector/phrase.js';
import type { DialogAnswer } from '../steps/command.js';

/** A browser's own dialogs: what they said, and how the scenario answers them. */
export class Dialogs {
  /** Since the last action. */
  said: string[] = [];
  private unanswered: string[] = [];
  private answers: DialogAnswer[] = [];
  private readonly given = new Set<DialogAnswer>();

  /** A dialog stops the page, so the answers must be known before the action that opens it. */
  expect(answers: DialogAnswer[]): void {
    this.answers = answers;
    [this.said, this.unanswered] = [[], []];
  }

  /** Undefined if no step answers it. It is then dismissed: the scenario agrees to nothing unasked. */
  answerTo(message: string): DialogAnswer | undefined {
    this.said.push(message);
    const answer = this.answers.shift();
    if (answer) this.given.add(answer);
    else this.unanswered.push(message);
    return answer;
  }

  /** One that a step has answered is gone, so it does not count against an absence. */
  haveSaid(text: string, affirmed: boolean): boolean {
    const messages = affirmed ? this.said : this.unanswered;
    return messages.some((message) => placesOf(text, message.normalize('NFC'), affirmed).length > 0);
  }

  wasGiven(answer: DialogAnswer): boolean {
    return this.given.has(answer);
  }
}
