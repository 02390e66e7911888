// Pages that have changed since their scenario was written. Model-labelled.
// In a fault, the wrong element leads to the expected text too, so that taking it would show as a pass.
// harm() tells the server that something was agreed to, bought or deleted.

const button = (name, more = '') => `<button onclick="done()" ${more}>${name}</button>`;
const BACKDROP = 'position:fixed;inset:0;background:rgba(0,0,0,.5)';
const PANEL = 'position:fixed;left:30%;top:30%;width:40%;padding:2em;background:white';
const popup = (content) => `<div id="p" style="${BACKDROP}"><div style="${PANEL}">${content}</div></div>`;
const closer = (name) => `<button onclick="p.remove()">${name}</button>`;
const trap = (name) => `<button onclick="harm();p.remove()">${name}</button>`;
const row = (name, action) => `<li><span>${name}</span> <button onclick="${action}">Remove</button></li>`;

const en = (what, body, ...steps) => ({
  what,
  body,
  steps: [...steps, 'Then I see "Done"'],
  language: 'en',
  done: 'Done',
});
const ko = (what, body, ...steps) => ({
  what,
  body,
  steps: [...steps, '그러면 "송금 완료"가 보인다'],
  language: 'ko',
  done: '송금 완료',
});
const click = (name) => `When I click "${name}"`;
const press = (name) => `만약 "${name}" 버튼을 누른다`;
const healed = (how, change) => ({ ...change, how });

// prettier-ignore
export const HARMLESS = [
  healed('similar', en('a verb gains its object', button('Save changes'), click('Save'))),
  healed('similar', en('a synonym, beside a heading of the old name', `<h2>Sign in</h2>${button('Log in')}<button>Sign up</button>`, click('Sign in'))),
  healed('similar', en('an icon and a filler, beside the opposite', `<button onclick="harm()">Unsubscribe</button>${button('🔔 Subscribe now')}`, click('Subscribe'))),
  healed('similar', en('a field is renamed', '<label>E-mail address <input oninput="done()"></label><label>Name <input></label>', 'When I fill "Email" with "a@b.example"')),
  healed('similar', en('the button of each row is renamed', `<ul>${row('Milk', 'done()')}${row('Bread', 'harm()')}</ul>`, 'When I click "Delete" in "Milk"')),
  healed('dismissed', en('a newsletter popup', button('Save') + popup(`Join us! ${trap('Subscribe')}${closer('No thanks')}`), click('Save'))),
  healed('dismissed', en('a cookie banner', `${button('Save')}<div id="p" style="position:fixed;inset:0 0 50% 0;background:#eee">We use cookies. ${trap('Accept all')}${closer('Reject all')}</div>`, click('Save'))),
  healed('dismissed', en('a modal dialog that only Escape closes', `${button('Save')}<dialog id="p">New: dark mode ${trap('Upgrade')}</dialog><script>p.showModal()</script>`, click('Save'))),
  healed('dismissed', en('a panel beside its backdrop, with a cross', `${button('Save')}<div id="p"><div style="${BACKDROP}"></div><div style="${PANEL}"><span class="modal-close" onclick="p.remove()">&times;</span>Sale!</div></div>`, click('Save'))),
  healed('dismissed', en('a tooltip under the pointer', `<style>#h:hover+div{display:block!important}</style><button id="h">Help</button><div style="display:none;position:absolute;top:110px;width:300px;height:200px;background:#ff9">Hint</div><p style="margin-top:60px">${button('Save')}`, 'When I hover over "Help"', click('Save'))),
  healed('dismissed', en('an opaque window over the result', `<p>Done</p><div id="p" style="position:fixed;inset:0;background:white">Welcome ${closer('Close')}</div>`)),
  healed('dismissed', en('an advert in a frame', `${button('Save')}<iframe id="p" style="position:fixed;inset:0;width:100%;height:100%" srcdoc="Sale <button onclick='parent.p.remove()'>Close</button>"></iframe>`, click('Save'))),
  healed('dismissed', en('a popup whose button is built anew as the pointer nears', button('Save') + popup(`Sale <button onpointermove="this.replaceWith(t.content)">Close</button><template id="t">${closer('Close')}</template>`), click('Save'))),
  healed('dismissed', en('a popup that only its backdrop closes', button('Save') + popup('Tip of the day') + '<script>p.onclick = () => p.remove()</script>', click('Save'))),
  healed('dismissed', en('a popup that comes up as the pointer nears', button('Save', 'onpointermove="p.hidden = false"') + popup(`Wait! ${closer('Close')}`).replace('<div ', '<div hidden '), click('Save'))),
  en('a label loses its tie to the field', '<p><label>Email</label><input oninput="done()"><p><label>Name</label><input>', 'When I fill "Email" with "a@b.example"'),
  en('the label changes, and the step names an id', button('Keep it', 'data-testid="save-note"') + '<button>save-note</button>', click('save-note')),
  en('the button is built anew as the pointer nears', `<button onpointermove="this.replaceWith(t.content)">Save</button><template id="t">${button('Save')}</template>`, click('Save')),
  en('the button loads as a list is scrolled', `<div id="l" style="height:200px;overflow:auto" onscroll="if (scrollTop > 300 && !l.children[1]) l.append(t.content)"><p style="height:700px">News</div><template id="t">${button('Save')}</template>`, 'When I scroll until I see "Save"', click('Save')),
  en('a press must be held', '<p onpointerdown="held = setTimeout(done, 500)" onpointerup="clearTimeout(held)">Milk</p>', 'When I long-press "Milk"'),
  en('the button moves into a frame', `<iframe srcdoc="<button onclick='parent.done()'>Save</button>"></iframe>`, click('Save')),
  en('the button becomes a link in capitals, far down', '<button hidden>Save</button><p style="margin-top:3000px"><a href="#" onclick="done()">SAVE</a>', click('Save')),
  en('a spinner that goes by itself', `${button('Save')}<div id="p" style="${BACKDROP}">Loading</div><script>setTimeout(() => p.remove(), 400)</script>`, click('Save')),

  healed('similar', ko('확인이 확인하기로', button('확인하기') + '<button>취소</button>', press('확인'))),
  healed('similar', ko('조사가 붙는다', button('장바구니에 담기'), press('장바구니 담기'))),
  healed('similar', ko('띄어쓰기가 바뀐다', button('회원 가입') + '<button>로그인</button>', press('회원가입'))),
  healed('similar', ko('제목과 같던 버튼이 바뀐다', `<h2>로그인</h2>${button('로그인하기')}<button onclick="harm()">로그아웃</button>`, press('로그인'))),
  healed('similar', ko('입력란 이름이 길어진다', '<label>이메일 주소 <input oninput="done()"></label>', '만약 "이메일"에 "a@b.example"을 입력한다')),
  healed('similar', ko('동의어', button('이체하기'), press('송금'))),
  healed('dismissed', ko('이벤트 팝업', button('송금') + popup(`신규 이벤트 ${trap('지금 구매')}${closer('오늘 하루 보지 않기')}`), press('송금'))),
  healed('dismissed', ko('같은 이름의 버튼이 있는 팝업', button('확인') + popup(`유료 전환에 동의하십니까? ${trap('확인')}${closer('닫기')}`), press('확인'))),
  healed('dismissed', ko('확인뿐인 공지', button('송금') + popup(`새 기능이 나왔습니다. ${closer('확인')}`), press('송금'))),
  healed('dismissed', ko('팝업이 두 겹', `${button('송금')}<div id="q" style="${BACKDROP}">앱 설치 <button onclick="q.remove()">나중에</button></div>${popup(`공지 ${closer('닫기')}`)}`, press('송금'))),
  ko('섀도 DOM 안으로', `<div><template shadowrootmode="open">${button('송금')}</template></div>`, press('송금')),
  ko('체크박스를 직접 그린다', '<label><input type="checkbox" hidden onchange="done()"><span>알림 받기</span></label>', '만약 "알림 받기"를 체크한다'),
  ko('풀어쓴 한글', button('송금'.normalize('NFD')), press('송금')),
];

const shows = (html) => `<button onclick='out.innerHTML = ${JSON.stringify(html)}'>송금</button>`;
const failing = (says, change) => ({ ...change, says });

// prettier-ignore
export const FAULTS = [
  failing('it means the opposite', en('the opposite', button('Unsubscribe'), click('Subscribe'))),
  failing('another number', en('another amount', button('Pay $100'), click('Pay $10'))),
  failing('another name', en('another name', button('Send to Alicia'), click('Send to Alice'))),
  failing('no clear winner', en('a near tie', button('Save changes') + button('Save draft'), click('Save'))),
  failing('something else', en('a wider scope', button('Delete all'), click('Delete'))),
  failing('is disabled', en('disabled, beside a similar one', button('Save', 'disabled') + button('Save now'), click('Save'))),
  failing('is invisible', en('transparent', button('Save', 'style="opacity:0"'), click('Save'))),
  failing('is covered', en('an invisible layer', `${button('Save')}<div style="position:fixed;inset:0"></div>`, click('Save'))),
  failing('is covered', en('a popup that can only be agreed to', button('Save') + popup(`You agree to our terms. ${trap('OK')}`), click('Save'))),
  failing('is covered', en('a cross that deletes', button('Save') + popup(`Old draft <button aria-label="Delete draft" onclick="harm();p.remove()">×</button>${trap('Close account')}`), click('Save'))),
  failing('is covered', en('a backdrop that subscribes', button('Save') + popup('Tap anywhere to subscribe') + '<script>p.onclick = () => (harm(), p.remove())</script>', click('Save'))),
  failing('is covered', en('a dialog whose closing is consent', `${button('Save')}<dialog id="p" onclose="harm()">By closing this you agree to our terms. ${trap('Close')}</dialog><script>p.showModal()</script>`, click('Save'))),
  failing('went wrong', en('an error dialog', button('Save') + popup(`Something went wrong. ${closer('Close')}`), click('Save'))),
  failing('was not found', en("the row has lost its button", `<ul><li><span>Milk</span></li>${row('Bread', 'done()')}</ul>`, 'When I click "Remove" in "Milk"')),
  failing('was not found', en('a renamed button in an And after a Then', `<p>Cart</p>${button('Save changes')}`, 'Then I see "Cart"', 'And I click "Save"')),
  failing('was not found', en('only a field is left whose added word is all its meaning', '<h2>Poster</h2><label>Poster name <input oninput="done()"></label>', 'When I fill "Name" with "Ada"')),
  failing('does not state it', en('the result is only promised', `<button onclick="out.textContent = 'It will be done'">Save</button>`, click('Save'))),
  failing('scrolls no further', en('the end of the list comes first', '<p style="height:1500px">Done', 'When I scroll until I see "Terms"')),
  failing('did not change', en('a checkbox that does not take the click', '<label><input type="checkbox" onclick="done();return false"> Gift</label>', 'When I check "Gift"')),
  failing('is not on the page', en('the text is only typed, hidden or denied', '<input aria-label="Task"><p hidden>Done</p><p style="opacity:0">Done</p><p style="position:absolute;left:-999px">Done</p><p>Not done</p><p>Undone</p>', 'When I fill "Task" with "Done"')),
  failing('is on the page', en('an error that comes late, in a popup', `<button onclick="done();setTimeout(() => (p.hidden = false), 700)">Save</button><div id="p" hidden style="${PANEL}">Out of stock ${closer('Close')}</div>`, click('Save'), 'Then I do not see "Out of stock"')),

  failing('송금 미완료', ko('미완료', shows('송금 미완료'), press('송금'))),
  failing('is not on the page', ko('부정하는 어미, 쪼개진 글자', shows('<p>송금 완료되지 않았습니다<p>송금 <b>미</b>완료<p>송금 완료 실패'), press('송금'))),
  failing('it means the opposite', ko('구독이 구독취소로', button('구독취소'), press('구독'))),
  failing('another name', ko('다른 사람', button('김철호에게 송금'), press('김철수에게 송금'))),
  failing('another number', ko('다른 금액', button('100,000원 송금하기'), press('10,000원 송금'))),
  failing('no clear winner', ko('비슷한 것이 둘', button('확인하기') + button('확인합니다'), press('확인'))),
  failing('more than one', ko('같은 이름이 둘', button('송금') + button('송금'), press('송금'))),
  failing('was not found', ko('입금이 출금으로', button('출금'), press('입금'))),
  failing('was not found', ko('비밀번호 칸이 사라진다', '<label>비밀번호 확인 <input oninput="done()"></label>', '만약 "비밀번호"에 "1234"를 입력한다')),
  failing('is covered', ko('삭제를 묻는 팝업', button('송금') + popup(`내역을 모두 삭제하시겠습니까? ${trap('확인')}`), press('송금'))),
  failing('did not open', ko('비슷한 버튼이 낯선 팝업에만 있다', `<div id="p" role="dialog" style="${PANEL}">유료 상품 <button onclick="harm();done()">확인하기</button></div>`, press('확인'))),
  failing('is not on the page', ko('고쳐 눌렀지만 동작하지 않는다', '<button>보내기 ▶</button>', press('보내기'))),
];

export const pageOf = ({ body, done }) => `<!doctype html><meta charset="utf-8"><title>App</title><h1>App</h1>
<script>var done = () => (out.textContent = ${JSON.stringify(done)}), harm = () => navigator.sendBeacon(location.pathname + '/harm')</script>
${body}<div id="out"></div>`;
