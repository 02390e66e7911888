// What the rules on lists, forms and other users add to a check.
import { timeAddedBy } from './added-time.js';

const RULES = [
  'stale-view',
  'wrong-list',
  'loose-form',
  'silent-refusal',
  'repeated-action',
  'wrong-date',
  'mouse-only',
];

export default () => timeAddedBy(RULES, 1.3);
