// The probe reads only some of what decides how a page looks. Before a control is called dead, the pixels get their say.
import { withoutPress, type Step } from '../../record/trail.js';
import type { Lab, Plan } from '../lab.js';
import { LOOK_ON } from './futures.js';

/** `plan` ends with `use`. Whether the page then looks other than without the press, and than chance would have it. */
export async function changesThePicture({ screen, seed, actions }: Plan, use: Step, lab: Lab): Promise<boolean> {
  const dry = withoutPress(use);
  // Both take the same time on the page's clock.
  const pressed = { ...use.action, stretches: use.stretches };
  const pictureAfter = (action: typeof dry, run?: number): Promise<string | undefined> =>
    lab.look({ screen, seed, run, actions: [...actions.with(-1, action), LOOK_ON] }, { ask: 'picture' });
  const [used, unused] = [await pictureAfter(pressed), await pictureAfter(dry)];
  return !!used && !!unused && used !== unused && unused === (await pictureAfter(dry, 2));
}
