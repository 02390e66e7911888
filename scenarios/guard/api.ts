// The parts of Playwright that the guard knows. What is not listed here, a fix can neither add nor change.

const names = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

export const FINDS = names(`
  locator frameLocator frame getByRole getByText getByLabel getByPlaceholder getByAltText getByTitle getByTestId`);
export const NARROWS = names('filter first last nth and or visible contentFrame describe');

/** What a user does to an element. A page has most of them too, with a selector in front. */
export const ACTS = names(`
  click dblclick tap hover focus blur fill clear type press pressSequentially check uncheck setChecked selectOption
  selectText setInputFiles dragTo scrollIntoViewIfNeeded`);

export const READS = names(`
  textContent innerText innerHTML inputValue getAttribute count all allTextContents allInnerTexts boundingBox
  isVisible isHidden isChecked isEnabled isDisabled isEditable`);

/** They read too, by the test's own code, which stays as it is. */
export const INSPECTS = names('$ $$ $eval $$eval evaluate evaluateAll');

export const NAVIGATES = names('goto reload goBack goForward');

/** They only let time pass. */
export const PAUSES = names(`
  waitForTimeout waitForLoadState setDefaultTimeout setDefaultNavigationTimeout scrollIntoViewIfNeeded`);
/** They also fail if the thing never happens, so one that is there must stay. */
export const AWAITS_EVENT = names('waitForURL waitForResponse waitForRequest waitForNavigation waitForFunction');

export const TIMING_OPTIONS = names('timeout intervals polling waitUntil delay actionTimeout navigationTimeout');

export const MATCHERS = names(`
  toBeAttached toBeChecked toBeDisabled toBeEditable toBeEmpty toBeEnabled toBeFocused toBeHidden toBeInViewport
  toBeVisible toContainClass toContainText toHaveAccessibleDescription toHaveAccessibleName toHaveAttribute
  toHaveClass toHaveCount toHaveCSS toHaveId toHaveRole toHaveText toHaveValue toHaveValues toMatchAriaSnapshot
  toHaveURL toHaveTitle`);

/** They compare two values, and call neither. */
export const COMPARES =
  /^to(Be((Greater|Less)Than(OrEqual)?|CloseTo|Truthy|Falsy|Defined|Null)?|(Strict)?Equal|Contain|Match|HaveLength)$/;

/** A value that is read once and compared, and the assertion that waits for the same. */
export const WAITING_FORMS: Record<string, string> = {
  'textContent toBe': 'toHaveText',
  'innerText toBe': 'toHaveText',
  'allTextContents toBe': 'toHaveText',
  'allInnerTexts toBe': 'toHaveText',
  'textContent toContain': 'toContainText',
  'innerText toContain': 'toContainText',
  'inputValue toBe': 'toHaveValue',
  'getAttribute toBe': 'toHaveAttribute',
  'count toBe': 'toHaveCount',
  'url toBe': 'toHaveURL',
  'title toBe': 'toHaveTitle',
};

export const STATE_FORMS: Record<string, string> = {
  isVisible: 'toBeVisible',
  isHidden: 'toBeHidden',
  isChecked: 'toBeChecked',
  isEnabled: 'toBeEnabled',
  isDisabled: 'toBeDisabled',
  isEditable: 'toBeEditable',
};
