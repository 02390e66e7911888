import { TranslatedError } from '../../config/errors.js';
import { say } from '../../language/say.js';

/** An element as a step names it. `area` is text of the row, card or section that it lies in. */
export interface Named {
  name: string;
  area?: string;
}

export type Direction = 'up' | 'down' | 'left' | 'right';

/** It names no element, so a driver takes it alone. */
export type ScreenAction =
  | { do: 'open'; text: string; status?: number }
  | { do: 'reload' | 'back' | 'forward' | 'switch-tab' | 'close-tab' | 'hide-keyboard' | 'restart' }
  | { do: 'viewport'; width: number; height: number; isPhone?: true }
  | { do: 'type' | 'press' | 'save-login' | 'use-login' | 'deep-link'; text: string }
  /** The direction is that of the finger. */
  | { do: 'swipe'; direction: Direction }
  | { do: 'permission'; allow: boolean }
  | { do: 'context'; to: 'web-view' | 'app' }
  | DialogAnswer;

export interface DialogAnswer {
  do: 'answer-dialog';
  accept: boolean;
  text?: string;
}

export type Action =
  | ScreenAction
  | { do: 'wait'; seconds: number }
  | { do: 'scroll-until'; text: string; direction: Direction }
  | ({ do: 'click' | 'double-click' | 'long-press' | 'hover' | 'check' | 'uncheck' } & Named)
  | ({ do: 'swipe-on'; direction: Direction } & Named)
  | ({ do: 'fill' | 'fill-variable' | 'select' | 'press-in'; text: string } & Named);

export interface Phrase {
  do: 'see' | 'not-see';
  text: string;
  area?: string;
}

export type Check =
  | Phrase
  | { do: 'url' | 'url-part' | 'title'; text: string }
  | ({ do: 'value'; text: string } & Named)
  | ({ do: 'state'; state: 'checked' | 'unchecked' | 'enabled' | 'disabled' } & Named);

/** A step that an agent wrote: its phrase, and the values that this use gives it. */
export interface LearnedCall {
  do: 'learned';
  phrase: string;
  values: (string | number | string[][])[];
}

/** What a step means, as plain data. The runner performs it, and codegen prints it. */
export type Command = Action | Check | LearnedCall;

const CHECKS: readonly string[] = ['see', 'not-see', 'url', 'url-part', 'title', 'value', 'state'];

export function isCheck(command: Command): command is Check {
  return CHECKS.includes(command.do);
}

/** The value of a checkbox in a table of fields. */
export function meansChecked(value: string): boolean {
  if (/^(yes|true|on|checked|예|네|체크|선택)$/i.test(value)) return true;
  if (/^(no|false|off|unchecked|아니[오요]|해제|)$/i.test(value)) return false;
  throw new TranslatedError(say.gherkin.badCheckboxValue(value));
}

/** The checks and answers that follow an action, up to the next one. A dialog that it opens is their business. */
export function aftermathOf(command: Command, all: Command[]): Command[] | undefined {
  const isPassive = (one: Command) => isCheck(one) || one.do === 'answer-dialog' || one.do === 'wait';
  if (isPassive(command)) return undefined;
  const ahead = all.slice(all.indexOf(command) + 1);
  const next = ahead.findIndex((one) => !isPassive(one));
  return next === -1 ? ahead : ahead.slice(0, next);
}

/** If no step has opened a page before such a command, the target is opened. */
export function needsPage(command: Command): boolean {
  return !['open', 'viewport', 'use-login', 'wait'].includes(command.do);
}

export function needsAnApp(verb: Command['do']): boolean {
  return ['swipe', 'swipe-on', 'hide-keyboard', 'restart', 'deep-link', 'permission', 'context'].includes(verb);
}
