import { RULE_NAMES } from '../../config/gate-settings.js';

/** Turns every other rule off, so that its experiments cost nothing. */
export const only = (...names) =>
  Object.fromEntries(RULE_NAMES.flatMap((name) => (names.includes(name) ? [] : [[name, 'off']])));

/** Each finding with its last step. */
export const summaryOf = ({ findings }) =>
  findings.map(({ severity, message, steps }) => `${severity}: ${message} < ${steps.at(-1)}`).sort();
