import type { Workspace } from '../config/workspace.js';

export interface Diagnosis {
  status: 'ok' | 'warning' | 'error';
  detail: string;
  remedy?: string;
}

/** A check that throws is an error. One that returns nothing does not apply. */
export type Check = (workspace: Workspace) => Promise<Diagnosis | undefined> | Diagnosis | undefined;

export const ok = (detail: string): Diagnosis => ({ status: 'ok', detail });
export const warning = (detail: string, remedy: string): Diagnosis => ({ status: 'warning', detail, remedy });
