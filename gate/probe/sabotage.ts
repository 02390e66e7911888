import type { Sabotage } from '../record/action.js';

let current: Sabotage | undefined;

/** Holds until the next action. */
export function setSabotage(sabotage: Sabotage | undefined): void {
  current = sabotage;
}

export function isSabotaged(sabotage: Sabotage): boolean {
  return current === sabotage;
}
