// Records written by hand, for rules that are tested with no browser.
import { gateSettingsSchema } from '../../config/gate-settings.js';
import { severityOf, sightingsIn } from '../../gate/rules/shared/registry.js';

export const ORIGIN = 'http://127.0.0.1:4000';

export const control = (name, more = {}) => ({
  ...{ key: name, family: name, sort: name, name, place: 0 },
  ...{ kind: 'button', role: 'button', wiring: 'own', gestures: [], ...more },
});

export const view = (more = {}) => ({
  ...{ url: `${ORIGIN}/`, texts: [], values: [], kinds: [], brokenTexts: [], failedFonts: [], marks: {} },
  ...{ controls: [control('Add')], shown: true, timers: 0, ...more },
});

export const opening = (more = {}): any => step({ kind: 'open' }, { loaded: true, ...more });

export const click = (target, more = {}): any => step({ kind: 'click', target }, { control: target, ...more });

export const step = (action, more = {}): any => ({
  ...{ action, done: true, changed: true, loaded: false, response: 'shown', view: view() },
  ...{ texts: [], notes: [], errors: [], requests: [], ...more },
});

/** What the rules see in one trail, each as "severity rule". */
export function sightingsOf(steps, more = {}) {
  const settings = gateSettingsSchema.parse({});
  const trail = { screen: 'phone', seed: 1, steps } as const;
  const exploration = { trails: [trail], scripts: new Map(), documents: new Map(), publishing: false, ...more };
  const sightings = sightingsIn(trail, exploration, settings);
  return [...new Set(sightings.map((one) => `${severityOf(one, settings)} ${one.rule.name}`))].sort();
}
