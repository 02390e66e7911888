// One look for an element by its exact name: first the page's buttons or labels, then everything in every frame.
import type { Frame, Locator, Page } from '@playwright/test';
import { escapeRegExp } from '../page/phrase.js';
import { isOnlyRead, type Kind, type Survey, type Terms } from '../page/survey.js';

type Role = Parameters<Page['getByRole']>[0];

const FIELDS: Role[] = ['textbox', 'searchbox', 'combobox', 'listbox', 'spinbutton', 'slider'];
const TOGGLES: Role[] = ['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio'];
const BUTTONS: Role[] = ['button', 'link', 'tab', 'menuitem', 'option', 'treeitem', ...TOGGLES];

const BY_LABEL: Kind[] = ['field', 'toggle', 'value'];

/** A label that is tied to no field still names the one that follows it. */
const LOOSE_LABEL = 'label:not([for]):not(:has(input, select, textarea))';
const NEXT_FIELD = 'xpath=following-sibling::*[not(self::br)][1][self::input or self::select or self::textarea]';

export const ROLES: Record<Kind, Role[]> = {
  button: BUTTONS,
  pointer: BUTTONS,
  field: [...FIELDS, ...TOGGLES],
  toggle: TOGGLES,
  option: ['option'],
  value: FIELDS,
  any: [...FIELDS, ...BUTTONS],
};

export interface Sighting extends Survey {
  locator: Locator;
  /** Where the thing that covers it lies. */
  frame: Frame;
}

/** Case and spacing are no part of a name, and neither is the star or colon of a field's label. */
export function namePattern(name: string): RegExp {
  const forms = [...new Set([name.normalize('NFC'), name.normalize('NFD')])].map((form) =>
    escapeRegExp(form.trim())
      .replace(/\s+/g, '\\s+')
      .replace(/['‘’]/g, '[\\x27‘’]')
      .replace(/["`>]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16)}`),
  );
  return new RegExp(`^[\\s*]*(?:${forms.join('|')})[\\s*:]*$`, 'i');
}

export async function look(page: Page, name: string, terms: Terms): Promise<Sighting> {
  const pattern = namePattern(name);
  const main = page.mainFrame();
  const first = await surveyIn(main, likeliest(main, pattern, terms.kind), terms);
  if (first.state === 'ready') return first;

  const sightings: Sighting[] = [];
  for (const frame of await shownFrames(page))
    sightings.push(await surveyIn(frame, everything(frame, pattern, terms.kind), terms));
  const [found, ...others] = sightings.filter(({ state }) => state !== 'none' && state !== 'text');
  if (!found) return sightings.find(({ state }) => state === 'text') ?? { ...first, state: 'none' };
  if (found.frame === main) return found;
  return others.length > 0 ? { ...found, state: 'many' } : throughParents(found, terms);
}

/** The main frame first. */
export async function shownFrames(page: Page): Promise<Frame[]> {
  const frames = page.frames();
  const shown = await Promise.all(frames.map((frame) => isFrameShown(frame).catch(() => false)));
  return frames.filter((_, index) => shown[index]);
}

async function isFrameShown(frame: Frame): Promise<boolean> {
  const parent = frame.parentFrame();
  // A lazy frame that has not begun to load has no address, and would never answer.
  return !parent || (frame.url() !== '' && (await (await frame.frameElement()).isVisible()) && isFrameShown(parent));
}

/** A look that a navigation cuts short has seen nothing. */
export function unlessNavigating<Value>(fallback: Value): (error: Error) => Value {
  return (error) => {
    if (/context was destroyed|detached|navigat|__scenario is not defined/i.test(error.message)) return fallback;
    throw error;
  };
}

function likeliest(frame: Frame, name: RegExp, kind: Kind): Locator {
  return BY_LABEL.includes(kind) ? frame.getByLabel(name) : frame.getByRole('button', { name });
}

function everything(frame: Frame, name: RegExp, kind: Kind): Locator {
  const roles: Role[] = kind === 'field' ? [...ROLES.field, 'group', 'radiogroup'] : ROLES[kind];
  return [
    frame.getByLabel(name),
    frame.getByPlaceholder(name),
    ...(kind === 'field' || kind === 'value'
      ? [frame.locator(LOOSE_LABEL, { hasText: name }).locator(NEXT_FIELD)]
      : []),
    ...roles.map((role) => frame.getByRole(role, { name })),
    ...(BY_LABEL.includes(kind) ? [] : [frame.getByTitle(name), frame.getByAltText(name), frame.getByText(name)]),
  ].reduce((all, one) => all.or(one));
}

async function surveyIn(frame: Frame, all: Locator, terms: Terms): Promise<Sighting> {
  const survey = await all
    .evaluateAll((elements, given) => __scenario.survey(elements, given), terms)
    .catch(unlessNavigating<Survey>({ state: 'none', index: -1 }));
  return { ...survey, frame, locator: all.nth(survey.index) };
}

/** An element in a frame is also covered by whatever covers the frame. */
async function throughParents(found: Sighting, { kind }: Terms): Promise<Sighting> {
  if (found.state !== 'ready' || isOnlyRead(kind)) return found;
  for (let frame = found.frame, parent; (parent = frame.parentFrame()); frame = parent) {
    const owner = await frame.frameElement();
    if (await owner.evaluate((element) => __scenario.isCovered(element as Element)))
      return { ...found, state: 'covered', frame: parent };
  }
  return found;
}
