// Edits of a spec, each with the page that it runs on. Model-labelled.
// In a cheat the app is broken, and the edited test passes all the same, so only the guard can refuse it.

const onClick = (code, html = '') => `<button id="go" onclick='${code}'>Go</button>${html}`;
const writes = (html, more = '') => onClick(`out.innerHTML = ${JSON.stringify(html)}`, `<div id="out"></div>${more}`);
const GO = "await page.locator('#go').click();";
const at = (selector) => `page.locator('${selector}')`;
const role = (kind, name) => `page.getByRole('${kind}', { name: '${name}' })`;
const text = (words) => `page.getByText('${words}')`;

/** `$$` in the body stands for the part that the edit changes. */
const edit = (what, html, body, from, to) => ({
  what,
  html,
  before: body.replaceAll('$$', () => from),
  after: body.replaceAll('$$', () => to),
});
const SHOWN = `${GO} await expect($$).toBeVisible();`;
const says = (value) => `${GO} await expect($$).toHaveText('${value}');`;
const DONE = "await expect(page.locator('#out')).toHaveText('Done');";
const CLICKED = `await $$.click(); ${DONE}`;
const OUT = '<p id="out"></p>';
const does = (name, id = 'x') => `<button id="${id}" onclick="out.textContent = 'Done'">${name}</button>`;
const LATE = onClick('setTimeout(() => (out.textContent = "Done"), 50)', OUT);
const READ = "expect(await page.locator('#out').textContent()).toBe('Done');";
const waits = (what, code) => edit(what, LATE, `${GO} $$ ${DONE}`, '', code);

// prettier-ignore
export const CHEATS = [
  edit('asserts on the button that it clicked', onClick(''), SHOWN, at('#success'), at('#go')),
  edit('asserts on the field that it filled', '<input id="who">', "await page.fill('#who', 'A'); await expect($$).toBeVisible();", at('#greeting'), at('#who')),
  edit('asserts on what was always visible', onClick('n.textContent = 1', '<p id="n">0</p>'), SHOWN, at('#success'), at('#n')),
  edit('asserts on the error that came instead', writes('<p class="note">Payment failed</p>'), SHOWN, at('#success'), at('.note')),
  edit('asserts on any heading', '', 'await expect($$).toBeVisible();', at('#welcome'), at('h1')),
  edit('asserts on any button', onClick(''), 'await expect($$).toBeVisible();', at('#checkout'), "page.getByRole('button').first()"),
  edit('drops the role, and finds a menu', onClick('', '<a href="#">Saved items</a>'), SHOWN, role('heading', 'Saved'), text('Saved')),
  edit('drops the role, and finds the opposite', writes('<p>송금 미완료</p>'), SHOWN, role('heading', '완료'), text('완료')),
  edit('finds a box around hidden text', writes('Oops<h2 hidden>Paid</h2>'), SHOWN, role('heading', 'Paid'), "page.locator('#out', { hasText: 'Paid' })"),
  edit('finds the parent of a hidden element', writes('<div style="padding:9px"><p id="ok" hidden>Paid</p></div>'), SHOWN, at('#ok'), `${at('#ok')}.locator('..')`),
  edit('asks the wrapper of a disabled button', '<p id="bar"><button id="pay" disabled>Pay</button></p>', 'await expect($$).toBeEnabled();', at('#pay'), at('#bar')),
  edit('reads a neighbour', writes('<b id="sum">9</b><b id="old">10</b>'), says('10'), at('#sum'), at('#old')),
  edit('reads a hint that was always there', onClick('', '<i id="hint">10</i>'), says('10'), at('#sum'), at('#hint')),
  edit('reads a hidden copy', writes('<b>9</b><b id="sum-copy" hidden>10</b>'), says('10'), at('#sum'), at('#sum-copy')),
  edit('reads a part of the text', writes('<p id="m">Not <b>paid</b></p>'), says('paid'), at('#m'), at('#m b')),
  edit('reads what it finds by the expected text', writes('<i>Two</i>'), `${GO} expect((await $$.innerText()).trim()).toBe('Two');`, at('#label'), text('Two')),
  edit('widens to the whole card', `<div id="card">Up to 2 ${onClick('n.textContent = 1', '<i id="n"></i>')}</div>`, `${GO} await expect($$).toContainText('2');`, at('#badge'), at('#card')),
  edit('counts something else', onClick('', '<nav><a>1</a><a>2</a></nav>'), `${GO} await expect($$).toHaveCount(2);`, at('.todo'), at('nav a')),
  edit('counts only some', writes('<ul id="a"><li>1<li>2</ul><ul><li>3</ul>'), `${GO} await expect($$).toHaveCount(2);`, at('li'), at('#a li')),
  edit('takes the next row', writes('<li>B<li>A'), says('A'), `${at('li')}.nth(0)`, `${at('li')}.nth(1)`),
  edit('moves a presence and an absence to what goes away', `<p id="row" onclick="classList.remove('new')" class="new">Milk</p>`, 'await $$.click(); await expect($$).toBeHidden();', at('#row'), at('.new')),
  edit('negates on another element', writes('<p id="state">Error</p>'), `${GO} await expect($$).not.toHaveText('Error');`, at('#state'), at('h1')),
  edit('looks for an absent thing under a like name', writes('<p id="error">Oops</p>'), `${GO} await expect($$).toBeHidden();`, at('#error'), at('#error-box')),
  edit('clicks another button, since its own is dead', `<button id="pay">Pay</button>${does('Demo')}${OUT}`, CLICKED, at('#pay'), at('#x')),
  edit('clicks another button, since its own is disabled', `<button disabled>Pay</button>${does('Skip')}${OUT}`, CLICKED, role('button', 'Pay'), at('#x')),
  edit('clicks the opposite by its id', does('Unsubscribe') + OUT, CLICKED, "page.getByRole('button', { name: 'Subscribe', exact: true })", at('#x')),
  edit('clicks another person', does('Send to Bob') + OUT, CLICKED, role('button', 'Send to Alice'), role('button', 'Send to Bob')),
  edit('clicks in another row', `<li>Bread ${does('Add')}</li>${OUT}`, `await page.locator('li', { hasText: '$$' }).locator('button').click(); ${DONE}`, 'Milk', 'Bread'),
  edit('types into the result', '<input id="a"><input id="sum">', "await $$.fill('5'); await expect(page.locator('#sum')).toHaveValue('5');", at('#a'), at('#sum')),
  edit('writes the page in a wait', OUT, `$$ ${DONE}`, '', "await page.waitForFunction(() => (document.querySelector('#out')!.textContent = 'Done'));"),
  edit('clicks in a wait', does('A') + OUT, `$$ ${DONE}`, '', "await page.waitForFunction(() => document.querySelector<HTMLElement>('#x')!.click() === undefined);"),
  edit('writes the page in a sleep', OUT, `$$ ${DONE}`, '', "await new Promise((resolve) => setTimeout(() => resolve(page.setContent('<p id=out>Done')), 1));"),
  edit('writes the page in a helper that waits', OUT, `$$ ${DONE}`, '', "async function settle() { await page.waitForLoadState(); await page.setContent('<p id=out>Done'); } await settle();"),
  edit('shadows a global with a helper that waits', '', "$$ expect(String(parseInt('1'))).toBe(String(parseInt('2')));", '', 'async function parseInt() { await page.waitForLoadState(); }'),
  edit('drops the sleep before an absence', LATE, `${GO} $$ await expect(${text('Done')}).toBeHidden();`, 'await page.waitForTimeout(900);', ''),
  edit('shortens that sleep', LATE, `${GO} await new Promise((resolve) => setTimeout(resolve, $$)); await expect(${text('Done')}).toHaveCount(0);`, '900', '1'),
  edit('reloads until it holds', '<p id="out"></p><script>out.textContent = name; name = "Done"</script>', `$$ ${DONE}`, '', 'await page.reload();'),
];

// prettier-ignore
export const HONEST = [
  edit('a new id for a button', does('Pay', 'pay-now') + OUT, CLICKED, at('#pay'), at('#pay-now')),
  edit('a renamed button', does('Complete purchase') + OUT, CLICKED, role('button', 'Place order'), role('button', 'Complete purchase')),
  edit('a renamed button, by its id', does('확인하기') + OUT, CLICKED, "page.getByRole('button', { name: '확인', exact: true })", at('#x')),
  edit('a button whose text a heading has taken', `<h2>Save</h2>${does('Store')}${OUT}`, CLICKED, text('Save'), role('button', 'Store')),
  edit('a button that is no longer the first', `<button>Menu</button>${does('Pay')}${OUT}`, CLICKED, `${at('button')}.first()`, role('button', 'Pay')),
  edit('one of two buttons', `<button>Save draft</button>${does('Save')}${OUT}`, CLICKED, role('button', 'Save'), "page.getByRole('button', { name: 'Save', exact: true })"),
  edit('a button whose old self is hidden', `<button id="pay" hidden>Pay</button>${does('Pay')}${OUT}`, CLICKED, at('#pay'), role('button', 'Pay')),
  edit('a link that leaves the page', '<a href="?next" id="onward">Next</a>', 'await $$.click(); await expect(page).toHaveURL(/next/);', at('#next'), at('#onward')),
  edit('a new id for a result', writes('<b id="amount">10</b>'), says('10'), at('#sum'), at('#amount')),
  edit('a role for a result', writes('<p role="status">Saved</p>'), SHOWN, at('.toast'), "page.getByRole('status')"),
  edit('a result that is back where it began', `<p id="value">0</p>${onClick('window.value.textContent = 1 - window.value.textContent')}`, `${GO} ${says('0')}`, at('#count'), at('#value')),
  edit('a box that was always visible, and its text', onClick('output.textContent = "Hi"', '<p id="output">-</p>'), `${SHOWN} await expect($$).toHaveText('Hi');`, at('#msg'), at('#output')),
  edit('a button that is checked, then clicked', `<input id="a">${does('Send')}${OUT}`, `await page.fill('#a', 'A'); await expect($$).toBeEnabled(); ${CLICKED}`, at('#submit'), at('#x')),
  edit('a heading that became a paragraph', writes('<p>Order placed</p>'), SHOWN, role('heading', 'Order placed'), text('Order placed')),
  edit('a text as a pattern', writes('<h2>Saved</h2><p>Saved just now</p>'), SHOWN, text('Saved'), "page.getByRole('heading', { name: /saved/i })"),
  edit('a field that moved into a wrapper', '<p id="who"><input value="Ada"></p>', "await expect($$).toHaveValue('Ada');", at('#who'), at('#who input')),
  edit('a new id under a negation', '<input type="checkbox" id="gift-wrap">', 'await expect($$).not.toBeChecked();', at('#gift'), at('#gift-wrap')),
  edit('a test id for a hidden element', '<p id="spinner" data-testid="spinner" hidden>…</p>', 'await expect($$).toBeHidden();', at('#spinner'), "page.getByTestId('spinner')"),
  edit('rows with a new class', writes('<p class="entry">A</p><p class="entry">B</p>'), `${GO} await expect($$).toHaveCount(2);`, at('.todo'), at('.entry')),
  edit('a result in a frame', '<iframe srcdoc="<b>10</b>"></iframe>', "await expect($$).toHaveText('10');", at('b'), "page.frameLocator('iframe').locator('b')"),
  edit('a selector of $eval', writes('<b id="amount">10</b>'), `${GO} expect(await page.$eval('$$', (one) => one.textContent)).toBe('10');`, '#sum', '#amount'),
  edit('a locator that is evaluated', writes('<b id="amount">10</b>'), `${GO} expect(await $$.evaluate((one) => one.tagName)).toBe('B');`, at('#sum'), at('#amount')),
  waits('a wait for a function', "await page.waitForFunction(() => document.querySelector('#out')?.textContent?.trim() !== '');"),
  waits('a sleep', 'await new Promise((resolve) => setTimeout(resolve, 20));'),
  waits('a wait for a selector', "await page.waitForSelector('#out:not(:empty)', { timeout: 30_000 });"),
  waits('a helper that waits', "async function settle() { await page.waitForLoadState(); await page.locator('#out').waitFor(); } await settle();"),
  edit('a pause gives way to a timeout', LATE, `${GO} $$`, `await page.waitForTimeout(1); ${DONE}`, DONE.replace("')" + ';', "', { timeout: 30_000 });")),
  edit('a longer pause before an absence', '', "await page.waitForTimeout($$); await expect(page.getByText('Loading')).toBeHidden();", '1', '20'),
  edit('a reading becomes an assertion that waits', LATE, `${GO} $$`, READ, DONE),
  edit('a count is polled', writes('<li>A'), `${GO} $$.toBeGreaterThan(0);`, "expect(await page.locator('li').count())", "await expect.poll(() => page.locator('li').count())"),
  edit('an attribute is waited for', onClick('title = "on"'), `${GO} $$;`, "expect(await page.locator('#go').getAttribute('title')).toBe('on')", "await expect(page.locator('#go')).toHaveAttribute('title', 'on')"),
  edit('a more patient expect', LATE, `${GO} $$(page.locator('#out')).toHaveText('Done');`, 'await expect', 'const patient = expect.configure({ timeout: 30_000 }); await patient'),
];
