// What a generated test asserts of a list or a form.
import type { Step } from '../record/trail.js';
import type { Symptom } from '../rules/shared/rule.js';
import { literal, type Assertion } from './spec-file.js';
import { locatorOf } from './spec-steps.js';

/** The gate reads each element's own text, as it is written and not as it is styled. */
const TEXTS = [
  '// The visible texts of the page, in their order.',
  'const texts = () =>',
  `  page.locator('body *:visible').evaluateAll((elements) =>`,
  '    elements.map(({ childNodes }) =>',
  `      [...childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.nodeValue : '')).join('').trim(),`,
  '    ),',
  '  );',
];

export function assertionOnTexts(symptom: Symptom & { kind: 'texts' | 'order' }): Assertion {
  if (symptom.kind === 'order') {
    const [first, second] = [literal(symptom.first), literal(symptom.second)];
    const after = [
      `const order = async () => (await texts()).filter((text) => [${first}, ${second}].includes(text))[0];`,
      `await expect.poll(order, 'The row that should come first').toBe(${first});`,
    ];
    return { setUp: TEXTS, after };
  }
  const { shown = [], gone = [], times = 1, held, unheld } = symptom;
  const value = held ?? unheld;
  if (value) {
    const values = `page.locator('input, textarea').evaluateAll((all) => all.map((one) => (one as HTMLInputElement).value))`;
    return { after: [`expect(await ${values})${held ? '' : '.not'}.toContain(${literal(value)});`] };
  }
  const after = [
    ...shown.map((text) => `await expect.poll(texts).toContainEqual(expect.stringContaining(${literal(text)}));`),
    ...gone.map(
      (text) =>
        `await expect.poll(async () => (await texts()).filter((text) => text === ${literal(text)}).length).toBeLessThan(${times});`,
    ),
  ];
  return { setUp: TEXTS, after };
}

export function assertionAcrossReload(text: string): Assertion {
  const after = [
    `const wording = (text: string) => text.replace(/\\d+(?:[.,]\\d+)*|s\\b/g, '');`,
    `const counts = async () => (await texts()).filter((text) => /\\d/.test(text) && wording(text) === wording(${literal(text)}));`,
    'const before = await counts();',
    'await page.reload();',
    'await pass(6000);',
    `await expect.poll(counts, 'A reload should change no count').toEqual(before);`,
  ];
  return { setUp: TEXTS, after };
}

export function assertionOnRefusal(symptom: Symptom & { kind: 'refusal' }, last: Step): Assertion {
  const { field, value, sign, isTaken } = symptom;
  const submitter = locatorOf(last.element);
  const submit = last.action.kind === 'press' ? `press('Enter')` : 'click()';
  const instead = [
    `const isDisabled = await ${submitter}.isDisabled();`,
    `if (!isDisabled) await ${submitter}.${submit};`,
    `await pass(${Math.max(last.elapsedMs, 3000)});`,
  ];
  if (isTaken) {
    const after = sign
      ? [`expect((await texts()).join(), 'The form should refuse').not.toContain(${literal(sign)});`]
      : [`await expect(${locatorOf(field)}, 'The form should refuse').toHaveValue(${literal(value)});`];
    return { setUp: sign ? TEXTS : [], instead, after };
  }
  return {
    setUp: TEXTS,
    before: [
      `await page.evaluate(() => addEventListener('invalid', () => (document.title = 'invalid'), true));`,
      'const read = async () => [await page.title(), ...(await texts()), ...dialogs.texts].join();',
      'const before = await read();',
    ],
    instead,
    after: [`expect(isDisabled || (await read()) !== before, 'The page should say why').toBe(true);`],
  };
}
