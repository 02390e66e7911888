import type { Settings } from '../config/settings.js';
import type { Workspace } from '../config/workspace.js';
import type { Words } from '../language/text.js';

export interface Diagnosis {
  status: 'ok' | 'warning' | 'error';
  detail: Words;
  remedy?: Words;
}

/** A check that throws is an error. One that returns nothing does not apply. */
export type Check<Reads extends keyof Settings = never> = (
  workspace: Workspace<Reads>,
) => Promise<Diagnosis | undefined> | Diagnosis | undefined;

export const ok = (detail: Words): Diagnosis => ({ status: 'ok', detail });
export const warning = (detail: Words, remedy: Words): Diagnosis => ({ status: 'warning', detail, remedy });
