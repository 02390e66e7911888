import { WAIT_FOR_CALM } from '../record/action.js';
import { describeElement } from '../record/describe.js';
import { eachStep, type Check } from './check.js';
import { earlierExcuse, missingParts } from './excuses.js';

export const blockedControl: Check = (trail, exploration) =>
  eachStep(trail, ({ veil, control, element, action, changed }, soFar) => {
    // A clear layer that answers the click is either the control's own, or closes a menu.
    if (!veil || !control || !element || control.chosen || changed || control.kind === 'slider') return [];
    // Boards and canvases are often made of clear layers. One that was faded out is no part of them.
    const isLayered = control.kind === 'surface' || (control.kind === 'box' && control.wiring !== 'own');
    if (isLayered && !(veil.isFaded && control.wiring !== 'none' && control.wiring !== 'ambient')) return [];
    const subject = describeElement(element).replace(/^t/, 'T');
    const wasReached = (): boolean =>
      exploration.trails.some(
        ({ screen, steps }) =>
          screen === trail.screen &&
          steps.some((step) => step.done && !step.veil && step.control?.family === control.family),
      );
    const isMeant = (veil.fallsThrough || veil.showsText) && wasReached();
    const cover = veil.element.path.at(-1);
    return [
      {
        rule: 'blocked-control',
        id: veil.fallsThrough ? control.family : (cover ?? ''),
        message: `${subject} looks usable, but ${veil.fallsThrough ? 'clicks fall through it (pointer-events: none)' : `the unseen ${cover} takes the click`}.`,
        doubt:
          missingParts(soFar) ??
          earlierExcuse(soFar)?.reason ??
          (isMeant ? 'it can be used at other times, so this may be meant' : undefined),
        element,
        followUp: [WAIT_FOR_CALM, action],
        lasting: true,
        symptom: { kind: 'unreachable' },
      },
    ];
  });
