import type { Action } from '../record/action.js';
import type { Screen, Step, Trail } from '../record/trail.js';
import type { Driver } from '../driver/driver.js';
import type { Attention } from '../driver/step-watcher.js';

/** What a strategy needs of the search, so that its steps go on record like any others. */
export interface Walker {
  driver: Driver;
  trails: readonly Trail[];
  /** Actions so far, with heavy ones counted as several. */
  spent: number;
  restart(screen: Screen, seed: number, route: readonly Action[]): Promise<void>;
  /** Does nothing on a page that is gone. */
  act(action: Action, attention?: Attention): Promise<{ step?: Step }>;
}
