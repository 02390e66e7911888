import { LIMITS } from '../record/limits.js';
import { notesOf } from '../record/trail.js';
import { eachStep, type Check } from './check.js';

const MESSAGES = {
  busy: `The page stops answering: it computes for more than ${LIMITS.busySeconds} s without a break.`,
  silent: `The page does not answer for ${LIMITS.silentSeconds} s.`,
  memory: `The page takes more than ${LIMITS.memoryMegabytes} MB of memory.`,
  crash: 'The page crashes its tab.',
  console: `The page floods the console with more than ${LIMITS.consoleMessagesASecond} messages a second.`,
  windows: `The page opens more than ${LIMITS.windowsAStep} windows in one go.`,
};

export const hang: Check = (trail) =>
  eachStep(trail, (step) => {
    const cause = step.hang?.cause ?? notesOf([step], 'flood')[0]?.what;
    if (!cause) return [];
    // Which limit a runaway page meets first can differ from one try to the next.
    return [
      {
        rule: 'hang',
        id: 'hang',
        message: MESSAGES[cause],
        place: step.hang?.place,
        element: step.element,
        symptom: { kind: 'hang' },
      },
    ];
  });
