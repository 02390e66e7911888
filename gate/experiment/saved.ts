// The record of a check as JSON, from which the rules give the same findings again with no browser.
import { Notebook, type Lab, type Plan, type Replay } from './lab.js';
import type { Answer, Question } from '../record/sight.js';
import type { Exploration } from '../record/trail.js';

export interface PageRecord {
  exploration: Exploration;
  replays: Replay[];
  looks: Notebook['looks'];
}

export class NotOnRecord extends Error {}

export function saveRecord(record: PageRecord): string {
  return JSON.stringify(record, (_, value: unknown) =>
    value instanceof Map ? [...(value as Map<string, string>)] : value,
  );
}

export function loadRecord(json: string): { exploration: Exploration; lab: Lab } {
  const { exploration, replays, looks } = JSON.parse(json) as PageRecord;
  const notebook = new Notebook(replays, new Map(looks));
  return {
    exploration: { ...exploration, scripts: new Map(exploration.scripts), documents: new Map(exploration.documents) },
    lab: {
      replay(plan) {
        const trail = notebook.find(plan);
        return trail
          ? Promise.resolve(trail)
          : Promise.reject(new NotOnRecord('A rule asked for a replay that is not on record.'));
      },
      look<Asked extends Question>(plan: Plan, question: Asked) {
        const answer = notebook.looks.get(Notebook.keyOf(plan, question));
        return answer === undefined
          ? Promise.reject(new NotOnRecord('A rule asked for a look that is not on record.'))
          : Promise.resolve((answer ?? undefined) as Answer<Asked>);
      },
    },
  };
}
