// What the sweep and the rules on looks add to a check. With these three off, there is no sweep.
import { timeAddedBy } from './added-time.js';

export default () => timeAddedBy(['overlap', 'clipped', 'unreadable'], 1.25);
