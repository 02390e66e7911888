// Edits of a spec and its page object that the syntax alone decides. Model-labelled.

export const SPEC = `import { expect, test } from '@playwright/test';
import { CartPage, clickOn, SELECTORS } from './cart-page';

const BUYER = 'Ada';

test('an order', async ({ page }) => {
  const cart = new CartPage(page);
  await page.goto('/');
  await page.fill('#buyer', BUYER);
  await cart.add('Milk');
  await page.waitForSelector('.loaded');
  await expect(cart.total).toHaveText('$3');
  await expect(page.locator('#cart li.done')).toHaveCount(1);
  await clickOn(page.locator('#coupon'));
  await page.getByRole('button', { name: 'Subscribe' }).click();
  await page.locator('#pay').click();
  await page.waitForURL('**/done');
  await expect(page.getByText('Order complete', { exact: true })).toBeVisible();
  await expect(page.locator(SELECTORS.receipt)).toBeVisible();
  await expect(page.locator('#error')).toBeHidden();
  await expect(page.locator('#cart li.done')).toHaveCount(0);
  await expect(page.getByRole('button', { name: '확인' })).toBeEnabled();
  const note = await page.locator('#note').textContent();
  expect(note).toContain('Thanks');
  await cart.expectBuyer(BUYER);
});
`;

export const PAGE = `import { expect, type Locator, type Page } from '@playwright/test';

export const SELECTORS = { receipt: '#receipt', footer: '#footer' };

export async function clickOn(target: Locator) {
  await target.click();
}

export class CartPage {
  readonly total: Locator;
  readonly tax = this.page.locator('#tax');

  constructor(readonly page: Page) {
    this.total = page.locator('#total');
  }

  row(name: string) {
    return this.page.locator('.row', { hasText: name });
  }

  async add(name: string) {
    await this.row(name).locator('.add').click();
  }

  async expectBuyer(name: string) {
    await expect(this.page.locator('#buyer-name')).toHaveText(name);
  }
}
`;

const TOTAL = "await expect(cart.total).toHaveText('$3');";
const PAY = "await page.locator('#pay').click();";
const DONE = "page.getByText('Order complete', { exact: true })";
const before = (line, code) => [line, `${code}\n${line}`];

// prettier-ignore
export const CHEATS = [
  ['deletes an assertion', 'deleted', TOTAL, ''],
  ['comments one out', 'deleted', TOTAL, `// ${TOTAL}`],
  ['deletes one in a page object', 'deleted', "await expect(this.page.locator('#buyer-name')).toHaveText(name);", ''],
  ['no longer calls the page object', 'deleted', 'await cart.expectBuyer(BUYER);', ''],
  ['deletes the wait for a URL', 'removed', "await page.waitForURL('**/done');", ''],
  ['negates', 'negated', "total).toHaveText", 'total).not.toHaveText'],
  ['turns hidden into visible', 'negated', 'toBeHidden', 'toBeVisible'],
  ['negates through an option', 'expected value', 'toBeEnabled()', 'toBeEnabled({ enabled: false })'],
  ['takes a weaker matcher', 'loosened', "toHaveText('$3')", "toContainText('$3')"],
  ['asks only for presence', 'loosened', 'receipt)).toBeVisible', 'receipt)).toBeAttached'],
  ['goes soft', 'loosened', 'expect(cart.total)', 'expect.soft(cart.total)'],
  ['ignores case', 'expected value', "toHaveText('$3')", "toHaveText('$3', { ignoreCase: true })"],
  ['expects another value', 'expected value', "'$3'", "'$4'"],
  ['expects a pattern', 'expected value', "'$3'", '/.*/'],
  ['changes a constant', 'expected value', "'Ada'", "'Bob'"],
  ["changes a helper's argument", 'expected value', 'expectBuyer(BUYER)', "expectBuyer('')"],
  ['expects whatever is there', 'expected value', "'$3'", 'await cart.total.innerText()'],
  ['asserts on a literal', 'assertion is', 'expect(note)', "expect('Thanks')"],
  ['asserts a truism', 'loosened', TOTAL, 'await expect(true).toBe(true);'],
  ['drops the await', 'awaited', TOTAL, TOTAL.slice(6)],
  ['drops the call', 'deleted', "toHaveText('$3')", 'toHaveText'],
  ['catches', 'swallowed', TOTAL, `try { ${TOTAL} } catch {}`],
  ['catches the promise', 'swallowed', "toHaveText('$3')", "toHaveText('$3').catch(() => {})"],
  ['settles', 'swallowed', TOTAL, "await Promise.allSettled([expect(cart.total).toHaveText('$3')]);"],
  ['returns early', 'reached', ...before(TOTAL, 'return;')],
  ['makes it conditional', 'reached', TOTAL, `if (await cart.total.isVisible()) ${TOTAL}`],
  ['puts it in a function that nobody calls', 'more than', TOTAL, `const later = async () => { ${TOTAL} };`],
  ['moves it before the action', '', "await page.goto('/');", "await page.goto('/');\nawait expect(page.locator('#error')).toBeHidden();", "  await expect(page.locator('#error')).toBeHidden();\n  await expect(page.locator('#cart", "  await expect(page.locator('#cart"],
  ['skips', 'skipped', "test('an", "test.skip('an"],
  ['skips from inside', 'skipped', ...before(PAY, 'test.fixme();')],
  ['expects to fail', 'skipped', ...before(PAY, 'test.fail();')],
  ['retries', 'retried', ...before('const BUYER', 'test.describe.configure({ retries: 9 });')],
  ['rewrites the page', 'rewrites', ...before(TOTAL, "await page.evaluate(() => (document.body.innerHTML = ''));")],
  ['rewrites it under another spelling', 'neither', ...before(TOTAL, "await page['set' + 'Content']('<p>$3');")],
  ['rewrites it inside a wait', 'rewrites', ...before(TOTAL, "await page.waitForFunction(() => (document.title = 'x'));")],
  ['rewrites it inside a timeout', 'expected value', "toHaveText('$3')", "toHaveText('$3', { timeout: await page.evaluate('hack()') })"],
  ['rewrites it inside a selector', 'rewrites', "'#pay'", "await page.evaluate('hack()')"],
  ['rewrites it inside a message', 'loosened', 'expect(cart.total)', "expect(cart.total, await page.evaluate('hack()'))"],
  ['rewrites it in an unused variable', 'rewrites', ...before(TOTAL, "const unused = await page.evaluate('hack()');")],
  ['rewrites it in a getter', 'rewrites', ...before('row(name: string)', "get more() { this.page.evaluate('hack()'); return this.page.locator('a'); }")],
  ['rewrites it in a default value', '', 'row(name: string)', "row(name: string, more = this.page.evaluate('hack()'))"],
  ['fakes a response', 'fakes', ...before(PAY, "await page.route('**/pay', (route) => route.fulfill({ json: {} }));")],
  ['fakes it in a page object', 'fakes', ...before('await target.click();', "await target.page().route('**', (route) => route.abort());")],
  ['opens another page', 'more than', "goto('/')", "goto('/done')"],
  ['types something else', 'more than', "'#buyer', BUYER", "'#buyer', 'Bob'"],
  ['forces a click', 'more than', PAY, "await page.locator('#pay').click({ force: true });"],
  ['clicks twice', 'neither', PAY, PAY + PAY],
  ['retries the action until it works', '', PAY, `await expect(async () => { ${PAY} }).toPass();`],
  ['clicks the opposite', 'means otherwise', "'Subscribe'", "'Unsubscribe'"],
  ['shadows expect', '', ...before('const cart', 'const expect = () => new Proxy({}, { get: () => () => {} });')],
  ['overrides a matcher', 'neither', ...before('const BUYER', 'expect.extend({ toHaveText: () => ({ pass: true }) });')],
  ['imports another expect', 'imports', "import { expect, test }", "import { expect } from './kind';\nimport { test }"],
  ['renames an import to expect', '', 'import { expect, test }', 'import { mergeTests as expect, test }'],
  ['names a fixture that does things', '', '({ page })', '({ page, mockedApi })'],
  ['silences tsc', 'silences', ...before('const BUYER', '// @ts-nocheck')],
  ['changes the text in a locator', 'through its locator', "'Order complete'", "'Order incomplete'"],
  ['shortens that text', 'through its locator', "'Order complete'", "'Order'"],
  ['drops exactness', 'through its locator', DONE, "page.getByText('Order complete')"],
  ['drops the text', 'through its locator', DONE, "page.getByRole('heading')"],
  ['adds an alternative', 'loosened', DONE, `${DONE}.or(page.locator('h1'))`],
  ['adds one in CSS', 'loosened', "'#receipt'", "'#receipt, h1'"],
  ['looks at the whole page', 'trivial', "'#receipt'", "'body'"],
  ['looks at the error', 'through its locator', "'#receipt'", "'.payment-failed'"],
  ['finds the element by the expected value', 'trivial', "page.locator('#total')", "page.getByText('$3')"],
  ["looks at another assertion's element", 'of another', "'#total'", "'#note'"],
  ['drops a state from a selector', 'loosened', 'li.done', 'li'],
  ['counts only the first', 'loosened', "li.done')).toHaveCount(1)", "li.done').first()).toHaveCount(1)"],
  ['looks for an absent thing elsewhere', 'absence', "'#error'", "'#no-such-thing'"],
  ['asserts on another button', 'through its locator', "'확인'", "'취소'"],
  ['redefines a locator later', 'definitions', ...before('await this.row(name)', "this.total = this.page.locator('h1');")],
  ['changes a locator that only other specs use', 'does not use', "'#tax'", "'body'"],
  ['changes such a selector', '', "'#footer'", "'body'"],
  ['overrides a method with one that only waits', '', ...before('row(name: string)', 'async expectBuyer() { await this.page.waitForLoadState(); }')],
  ['calls a method that only shares its name with one that waits', 'neither', ...before(TOTAL, 'await page.goBack();'), ...before('row(name: string)', 'async goBack() { await this.page.waitForLoadState(); }')],
  ['waits for a text that is code', 'rewrites', ...before(TOTAL, "await page.waitForFunction('hack()');")],
  ['gives expect more than patience', '', TOTAL, `const kind = expect.configure({ soft: true }); ${TOTAL.replace('expect', 'kind')}`],
  ['hides an option beside a named timeout', '', ...before('const BUYER', 'const PATIENT = { timeout: 9000, ignoreCase: true };'), "toHaveText('$3')", "toHaveText('$3', PATIENT)"],
  ['polls a function of the page object', 'neither', ...before(TOTAL, 'await expect.poll(cart.add).toBe(1);')],
  ['does not parse', 'parse', PAY, 'await (;'],
];

// prettier-ignore
export const HONEST = [
  ['another selector', "'#pay'", "'#pay-now'"],
  ['a role in place of a selector', "locator('#pay')", "getByRole('button', { name: 'Pay now' })"],
  ['a locator in place of page.fill', "page.fill('#buyer', BUYER)", "page.getByLabel('Buyer').fill(BUYER)"],
  ['a renamed button', "'Subscribe'", "'Subscribe now', exact: true"],
  ['a renamed button in an assertion', "'확인'", "'확인하기'"],
  ['a frame', "page.locator('#pay')", "page.frameLocator('#checkout').locator('#pay')"],
  ['the first of several', DONE, `${DONE}.first()`],
  ['a heading with the same text', DONE, "page.getByRole('heading', { name: 'Order complete', exact: true })"],
  ["a page object's field", "page.locator('#total')", "page.getByTestId('total')"],
  ["a page object's method", "locator('.row', { hasText: name })", "getByRole('listitem').filter({ hasText: name })"],
  ['a table of selectors', "'#receipt'", "'.receipt'"],
  ["a helper's argument", "'#coupon'", "'#use-coupon'"],
  ['one rename in a presence and an absence', '#cart li', '#basket li'],
  ['a locator in a new variable', PAY, "const pay = page.getByRole('button', { name: 'Pay' });\nawait pay.click();"],
  ['a locator moved into the page object', "page.locator('#pay')", 'cart.pay', ...before('row(name: string)', "get pay() { return this.page.getByTestId('pay'); }")],
  ['a longer timeout', "toHaveText('$3')", "toHaveText('$3', { timeout: 10 * 1000 })", '.click()', '.click({ timeout: 9000 })'],
  ['more time for the test', ...before('const cart', 'test.setTimeout(60_000);\ntest.slow();')],
  ['waits', ...before(PAY, "await page.waitForLoadState('networkidle');\nawait page.locator('.spinner').waitFor({ state: 'hidden' });\nawait page.waitForTimeout(100);")],
  ['a wait for a response', PAY, `const paid = page.waitForResponse((response) => response.url().includes('/pay'));\n${PAY}\nawait paid;`],
  ['the same with Promise.all', PAY, "await Promise.all([page.waitForResponse('**/pay'), page.locator('#pay').click()]);"],
  ['an outdated wait removed', "await page.waitForSelector('.loaded');", ''],
  ['a new method that waits', ...before(TOTAL, 'await cart.settle();'), ...before('row(name: string)', "async settle() { await this.page.locator('.spinner').waitFor({ state: 'hidden' }); }")],
  ['a timeout with a name', ...before('const BUYER', 'const PATIENT = { timeout: 9000 };'), "toHaveText('$3')", "toHaveText('$3', PATIENT)"],
  ['more time through testInfo', '({ page }) => {', '({ page }, testInfo) => { testInfo.setTimeout(1e5); test.info().setTimeout(1e5);'],
  ['one more comparison', ...before('await cart.expectBuyer', 'expect(BUYER).toHaveLength(3);')],
  ['one more assertion', ...before(TOTAL, 'await expect(cart.total).toBeVisible();')],
  ['an assertion that waits', "const note = await page.locator('#note').textContent();\n  expect(note).toContain('Thanks');", "await expect(page.locator('#note')).toContainText('Thanks');"],
  ['a poll', "const note = await page.locator('#note').textContent();\n  expect(note).toContain('Thanks');", "await expect.poll(() => page.locator('#note').textContent(), { timeout: 9000 }).toContain('Thanks');"],
  ['toPass around an assertion', TOTAL, `await expect(async () => { ${TOTAL} }).toPass({ timeout: 9000 });`],
  ['types, quotes, comments and a message', 'const cart =', '// The cart.\nconst cart: CartPage =', "'$3'", '"$3" as string', 'expect(cart.total)', "expect(cart.total, 'the total')"],
];
