// The record of a check as JSON, from which the rules give the same findings again with no browser.
import { Notebook, type Lab, type Replay } from './lab.js';
import type { Exploration } from '../record/trail.js';

export interface PageRecord {
  exploration: Exploration;
  replays: Replay[];
}

export class NotOnRecord extends Error {}

export function saveRecord(record: PageRecord): string {
  return JSON.stringify(record, (_, value: unknown) =>
    value instanceof Map ? [...(value as Map<string, string>)] : value,
  );
}

export function loadRecord(json: string): { exploration: Exploration; lab: Lab } {
  const { exploration, replays } = JSON.parse(json) as PageRecord;
  const notebook = new Notebook(replays);
  return {
    exploration: { ...exploration, scripts: new Map(exploration.scripts), documents: new Map(exploration.documents) },
    lab: {
      replay(plan) {
        const trail = notebook.find(plan);
        return trail
          ? Promise.resolve(trail)
          : Promise.reject(new NotOnRecord('A rule asked for a replay that is not on record.'));
      },
    },
  };
}
