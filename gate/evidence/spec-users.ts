// What a generated test asserts of a repeated action, a date or a finger.
import type { Symptom } from '../rules/shared/rule.js';
import { block, literal, type Assertion } from './spec-file.js';

const TEXTS = [
  `// Each element's own text, each field's value and each dialog.`,
  ...block(
    'async function texts() {',
    [
      ...block(
        `const shown = await page.locator('body, body :visible').evaluateAll((all) =>`,
        [
          `all.map((one) => one.matches('input, textarea') ? (one as HTMLInputElement).value`,
          `  : [...one.childNodes].map((node) => (node instanceof Text ? node.data : '')).join('').trim()),`,
        ],
        ');',
      ),
      'return [...shown, ...dialogs.texts];',
    ],
    '}',
  ),
];

export function assertionForOtherUsers(
  symptom: Symptom & { kind: 'surplus' | 'resent' | 'running' | 'unfollowed' | 'unoffered' },
): Assertion {
  switch (symptom.kind) {
    case 'surplus': {
      const rest = symptom.unless ? `.replaceAll(${literal(symptom.unless)}, '')` : '';
      return {
        setUp: TEXTS,
        after: [
          `await page.waitForTimeout(500);`,
          `const times = (await texts()).join('\\n')${rest}.split(${literal(symptom.text)}).length - 1;`,
          `expect(times, ${literal(`Times that "${symptom.text}" shows`)}).toBeLessThanOrEqual(${symptom.most});`,
        ],
      };
    }
    case 'resent':
      return {
        before: [
          'let sent = 0;',
          `page.on('request', (request) => request.method() === 'POST' && new URL(request.url()).pathname === ${literal(symptom.path)} && sent++);`,
        ],
        after: [
          `await page.waitForTimeout(500);`,
          `expect(sent, 'Requests sent').toBeLessThanOrEqual(${symptom.most});`,
        ],
      };
    case 'running':
      if (symptom.most === undefined)
        return {
          before: ['const before = await page.content();'],
          after: [`expect(await page.content(), 'The page should stand still').toBe(before);`],
        };
      return {
        setUp: TEXTS,
        before: ['const before = await texts();'],
        after: [
          'const changed = (await texts()).filter((text, index) => text && text !== before[index]);',
          `expect(changed.length, \`Texts that still change: \${changed}\`).toBeLessThanOrEqual(${symptom.most});`,
        ],
      };
    case 'unfollowed':
      return fingerFollowed(symptom.selector);
    case 'unoffered':
      return {
        after: [
          `await expect(page.getByText(${literal(symptom.name)}).filter({ visible: true }).first()).toBeVisible();`,
        ],
      };
  }
}

function fingerFollowed(selector: string | undefined): Assertion {
  if (!selector)
    return {
      before: [
        `await page.evaluate(() => addEventListener('pointercancel', () => (window.name = 'cancelled'), true));`,
      ],
      after: [
        `expect(await page.evaluate(() => window.name), 'The page should keep the finger').not.toBe('cancelled');`,
      ],
    };
  const look = `(part) => part.outerHTML + [part, ...part.querySelectorAll('canvas')].map((one) => (one as HTMLCanvasElement).toDataURL?.())`;
  return {
    setUp: [`const look = () => page.locator(${literal(selector)}).evaluate(${look});`],
    before: ['const before = await look();'],
    after: [
      `await expect.poll(async () => (await look()) !== before, 'The page should follow the finger').toBe(true);`,
    ],
  };
}
