/** An element as a step names it. `area` is text of the row, card or section that it lies in. */
export interface Named {
  name: string;
  area?: string;
}

export type Action =
  | { do: 'open'; text: string; status?: number }
  | { do: 'reload' | 'back' | 'forward' | 'switch-tab' | 'close-tab' }
  | { do: 'viewport'; width: number; height: number }
  | { do: 'wait'; seconds: number }
  | { do: 'type' | 'press' | 'save-login' | 'use-login'; text: string }
  | { do: 'answer-dialog'; accept: boolean; text?: string }
  | ({ do: 'click' | 'double-click' | 'hover' | 'check' | 'uncheck' } & Named)
  | ({ do: 'fill' | 'fill-variable' | 'select' | 'press-in'; text: string } & Named);

export type Check =
  | { do: 'see' | 'not-see'; text: string; area?: string }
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
