// What the generated test asserts for each way in which a control is dead.
import { block, literal } from '../../evidence/spec-file.js';
import { locatorOf, seeding } from '../../evidence/spec-steps.js';
import type { Outcome } from '../../experiment/controls/outcome.js';
import type { Step, Trail } from '../../record/trail.js';
import type { Symptom } from './rule.js';

/** A slider moves in any case, so only the text counts. */
export const SAME_TEXT: Symptom = {
  kind: 'custom',
  before: [`const before = await page.locator('body').innerText();`],
  after: [`await expect.poll(() => page.locator('body').innerText(), 'The number should change').not.toBe(before);`],
};

const STILL_PICTURE: Symptom = {
  kind: 'custom',
  before: [`const before = await page.screenshot({ animations: 'disabled' });`],
  after: [`expect(before.equals(await page.screenshot({ animations: 'disabled' })), 'It should rest').toBe(true);`],
};

export function symptomOf(
  { fault, shown, busyName = '', row = '', inverse = '' }: Outcome,
  step: Step,
  { steps }: Trail,
): Symptom | undefined {
  if (fault === 'busy') return { kind: 'busy', name: busyName };
  if (fault === 'unread') return { kind: 'texts', gone: [row] };
  if (fault === 'disabled' || fault === 'spent')
    return { kind: 'custom', after: [`await expect(${locatorOf(step.element)}).toBeEnabled();`] };
  if (fault === 'locked') {
    const named = `page.getByRole('button', { name: ${literal(inverse)}, exact: true, disabled: false })`;
    return { kind: 'custom', after: [`await expect(${named}.first()).toBeVisible();`] };
  }
  if (fault === 'oneWay') return SAME_TEXT;
  if (fault === 'unreverted') return row ? { kind: 'texts', shown: [row] } : changeAround(step);
  if (fault === 'unhalted') return { kind: 'running' };
  if (fault === 'unpaused') return STILL_PICTURE;
  // Where a choice shows only later, no test can know what should follow from it.
  if (fault === 'unheeded') return shown ? undefined : changeAround(step);
  if (fault === 'unticked')
    return { kind: 'custom', after: [`await expect(${locatorOf(step.element)}).toBeChecked();`] };
  if (fault === 'unpressed')
    return {
      kind: 'custom',
      after: [`await expect(${locatorOf(step.element)}).toHaveAttribute('aria-pressed', 'true');`],
    };
  if (fault === 'open') return { kind: 'custom', after: [`await expect(${locatorOf(step.element)}).toBeHidden();`] };
  if (fault === 'side') {
    const named = `page.getByRole('button', { name: ${literal(step.control?.name ?? '')}, exact: true })`;
    const after = [`await expect.poll(() => ${named}.count(), 'It should switch back').toBeLessThan(before);`];
    return { kind: 'custom', before: [`const before = await ${named}.count();`], after };
  }
  if (fault !== 'dismisses') return { kind: 'no-change' };
  const earlier = steps.slice(0, steps.indexOf(step));
  const closed = earlier.findLastIndex(({ view }) => view.texts.join() === step.view.texts.join());
  return { kind: 'dismissal', openedAt: closed + 1 };
}

/** The control shows its own choice in any case, so the pictures leave it out. */
function changeAround(step: Step): Symptom {
  const { element, control, rolled } = step;
  // Any change deals anew, so the picture to differ from is the same deal with the old choice.
  const events = ['input', 'change'].map((type) => `await ${locatorOf(element)}.dispatchEvent('${type}');`);
  const deal = rolled ? [...seeding(step), ...events, 'await pass(1000);'] : [];
  const own = locatorOf(element) + (control?.kind === 'choice' ? '' : `.locator('..')`);
  const picture = [
    'await page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());',
    `return (await page.screenshot({ fullPage: true, animations: 'disabled', mask: [${own}] })).toString('base64');`,
  ];
  return {
    kind: 'custom',
    before: [...deal, ...block('async function picture() {', picture, '}'), 'const before = await picture();'],
    after: [`await expect.poll(async () => (await picture()) !== before, 'The page should change').toBe(true);`],
  };
}
