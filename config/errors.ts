import { say } from '../language/say.js';
import { asText, joined, verbatim, type Text, type Words } from '../language/text.js';

/** Its `message` is the English one. */
export class TranslatedError extends Error {
  readonly #text: Text;

  constructor(message: Words, options?: ErrorOptions) {
    super(asText(message).en, options);
    this.#text = asText(message);
  }

  /** A message that was rewritten, as when a secret is masked in it, has no translation any more. */
  get text(): Text {
    return this.#text.en === this.message ? this.#text : verbatim(this.message);
  }
}

/** A fault that a person can mend. It says what is wrong and what to do about it. */
export class UserError extends TranslatedError {
  readonly remedyText: Text;
  readonly remedy: string;

  constructor(message: Words, remedy: Words, options?: ErrorOptions) {
    super(message, options);
    this.remedyText = asText(remedy);
    this.remedy = this.remedyText.en;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function textOf(error: unknown): Text {
  return error instanceof TranslatedError ? error.text : verbatim(messageOf(error));
}

/** With its remedy, if it has one. */
export function describeError(error: unknown): Text {
  return error instanceof UserError ? joined([error.text, error.remedyText]) : textOf(error);
}

export function chooseFrom(names: readonly string[]): Text {
  const list = names.join(', ');
  return say.errors.chooseFrom(list);
}

export function stoppedError(what: Text = say.errors.runStopped): UserError {
  return new UserError(what, say.errors.noVerdict);
}

/** For a chore that failed. `what` is a verb phrase in English and a noun phrase in Korean. */
export function couldNot(what: Text, error: unknown): Text {
  const why = textOf(error);
  return say.errors.couldNot(what, why);
}

export type Warn = (text: Text) => void;
