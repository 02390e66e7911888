export default {
  elementGone: 'The element left the page before it could be used.',
  noDialog: 'No dialog opened.',
  noNewTab: 'No new tab opened.',

  candidate: (role: string, name: string, area: string | undefined) =>
    `${role} "${name}"${area ? ` in "${area}"` : ''}`,
  textIn: (text: string, area: string) => `"${text}" in "${area}"`,

  candidates: (listed: string) => `Candidates: ${listed}.`,
  noneOfThatKind: 'The page has nothing of that kind.',
  scrollFurther: 'The screen scrolls. For what lies further on, write: I scroll until I see "…".',
  healRefused: (noNewHeal: string, heal: string) => `${noNewHeal}. Otherwise the finder ${heal}.`,
  inUnaskedPopup: (name: string) => `"${name}" belongs to a popup that the scenario did not open.`,
  onTop: (says: string) => `On top of the page: "${says}".`,
  notDismissed: (noNewHeal: string) => `${noNewHeal}, so it was not dismissed.`,

  vetoes: {
    opposite: 'it means the opposite',
    number: 'it has another number',
    sign: 'it has another sign',
    name: 'it has another name',
    stakes: 'it does something that the step did not ask for',
    scope: 'it applies to something else',
    neighbour: 'it stood beside the wanted one in a passing run',
  },

  states: {
    none: 'was not found',
    text: 'is only text, and no control',
    many: 'names more than one element',
    disabled: 'is disabled',
    faded: 'is invisible',
    covered: 'is covered, by something that could not be dismissed',
    ready: 'is there',
  },
  stateOf: (it: string, state: string) => `${it} ${state}.`,
  noClearWinner: 'no clear winner',

  noNewHeal: '--frozen allows no new heal',
  grounds: {
    similar: 'similar',
    agent: 'chosen by the agent',
    person: 'chosen by a person',
  },
  dismissed: (from: string, by: string) => `dismissed ${from ? `"${from}"` : 'what lay on top'} with ${by}`,
  healed: (to: string, from: string, how: string) => `took "${to}" for "${from}" (${how})`,

  badAddress: (text: string) => `"${text}" is no path and no http address.`,
  badStatus: (text: string, answered: number) => `"${text}" answers with HTTP ${answered}.`,
  checkboxUnchanged: 'Clicking the checkbox did not change its state.',
  noSuchOption: (name: string, text: string, listed: string | undefined) =>
    `"${name}" has no option "${text}". It has: ${listed}.`,
  unsetVariable: (name: string) => `The variable ${name} is not set, or scenarios.env does not name it.`,
  notSeenInScrolls: (text: string, mostScrolls: number) => `"${text}" was not seen in ${mostScrolls} scrolls.`,
  scrolledToEnd: (text: string, direction: string) =>
    `"${text}" was not seen, and the screen scrolls no further ${direction}.`,

  hasOtherValue: 'has another value',
  hasValue: (value: string) => `is "${value}"`,
  controlStates: { checked: 'checked', unchecked: 'unchecked', enabled: 'enabled', disabled: 'disabled' },
  notInState: (state: string) => `is not ${state}`,
  titleOrUrlIs: (isTitle: boolean, actual: string) => `The ${isTitle ? 'title' : 'URL'} is "${actual}".`,
  controlFault: (name: string, fault: string | undefined) => `"${name}" ${fault}.`,
  textCovered: (shown: string) => `${shown} is covered, by something that could not be dismissed.`,
  textAbsent: (shown: string) => `${shown} is not on the page.`,
  textPresent: (shown: string) => `${shown} is on the page.`,
  dialogHides: 'A dialog hides the screen',
  pageBlank: 'The page is blank',
  absenceUnproved: (why: string) => `${why}, so an absence proves nothing.`,
  onlyPartOf: (holder: string) => `It is only part of "${holder}", which does not state it.`,
  nearestText: (nearest: string) => `The nearest text is "${nearest}".`,
  noText: 'The page has no text.',
};
