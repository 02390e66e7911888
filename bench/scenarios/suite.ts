// One set of tests for examples/shop, written twice: as Gherkin, and as the specs that a person would write.

const SCENARIOS_A_FILE = 25;
const GOODS = [
  { en: 'Milk', ko: '우유', price: 3 },
  { en: 'Bread', ko: '식빵', price: 4 },
  { en: 'Apples', ko: '사과', price: 6 },
];

type Step = [gherkin: string, playwright: string];

const button = (name: string) => `getByRole('button', { name: '${name}' }).click();`;
const add = (good: string, name: string) =>
  `await page.getByRole('listitem').filter({ hasText: '${good}' }).${button(name)}`;
const shown = (text: string) => `await expect(page.getByText('${text}')).toBeVisible();`;

function englishSteps(number: number): Step[] {
  const { en, price } = GOODS[number % GOODS.length];
  return [
    ['Given I open "/"', `await page.goto('/');`],
    [`When I click "Add" in "${en}"`, add(en, 'Add')],
    [`And I fill "Name" with "Buyer ${number}"`, `await page.getByLabel('Name').fill('Buyer ${number}');`],
    ['And I click "Place order"', `await page.${button('Place order')}`],
    [`Then I see "Buyer ${number} pays $${price}"`, shown(`Buyer ${number} pays $${price}`)],
    ['But I do not see "Enter your name"', `await expect(page.getByText('Enter your name')).toBeHidden();`],
  ];
}

function koreanSteps(number: number): Step[] {
  const { ko, price } = GOODS[number % GOODS.length];
  return [
    ['먼저 "/?lang=ko" 페이지를 연다', `await page.goto('/?lang=ko');`],
    [`만약 "${ko}" 항목의 "담기" 버튼을 누르고`, add(ko, '담기')],
    [`그리고 "이름"에 "손님 ${number}"을 입력하고`, `await page.getByLabel('이름').fill('손님 ${number}');`],
    ['그리고 "선물 포장"을 체크하고', `await page.getByLabel('선물 포장').check();`],
    ['그리고 "주문하기" 버튼을 누르면', `await page.${button('주문하기')}`],
    [`그러면 "결제 금액은 ${price + 2},000원"이 보인다`, shown(`결제 금액은 ${price + 2},000원`)],
  ];
}

/** The text of each file, by its path. Every other feature is Korean. */
export function suiteOf(size: number): Map<string, string> {
  const files = new Map<string, string>();
  for (let file = 0; file * SCENARIOS_A_FILE < size; file++) {
    const [heading, keyword, stepsOf] =
      file % 2 === 0
        ? ['Feature: Orders', 'Scenario', englishSteps]
        : ['# language: ko\n기능: 주문', '시나리오', koreanSteps];
    const first = file * SCENARIOS_A_FILE;
    const numbers = Array.from({ length: Math.min(SCENARIOS_A_FILE, size - first) }, (_, index) => first + index);
    const scenarios = numbers.flatMap((number) => [
      `${keyword}: ${number}`,
      ...stepsOf(number).map(([gherkin]) => gherkin),
    ]);
    const tests = numbers.flatMap((number) => [
      `test('${number}', async ({ page }) => {`,
      ...stepsOf(number).map(([, playwright]) => playwright),
      '});',
    ]);
    files.set(`features/${file}.feature`, [heading, ...scenarios].join('\n'));
    files.set(`specs/${file}.spec.ts`, [`import { expect, test } from '@playwright/test';`, ...tests].join('\n'));
  }
  return files;
}
