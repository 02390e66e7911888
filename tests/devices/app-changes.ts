// Apps that have changed since their scenario was written. Model-labelled. Each row is played on both platforms.
// In a fault, the wrong element leads to the expected text too, so that taking it would show as a pass.
import { button, field, line, list, oneScreen, text, toggle, type Handler, type Widget } from './stand-in.js';

const DONE = { en: 'Done', ko: '송금 완료' };
const done: Handler = (phone) => phone.say(phone.screen.title === 'Home' ? DONE.en : DONE.ko);
const harm: Handler = (phone) => (phone.harm('a trap'), done(phone));

const right = (name: string, more = {}) => button(name, done, more);
const trap = (name: string, more = {}) => button(name, harm, more);
const input = (name: string, more = {}) => field(name, { onChange: done, ...more });
const wrongInput = (name: string, more = {}) => field(name, { onChange: harm, ...more });
const filler = (count: number) => Array.from({ length: count }, (_, index) => text(`Line ${index + 1}.`));

const en = (what: string, content: Widget[], ...steps: string[]) => ({
  what,
  app: oneScreen('Home', ...content),
  steps: [...steps, `Then I see "${DONE.en}"`],
});
const ko = (what: string, content: Widget[], ...steps: string[]) => ({
  what,
  app: oneScreen('홈', ...content),
  steps: [...steps, `그러면 "${DONE.ko}"가 보인다`],
});
type Change = ReturnType<typeof en> & { how?: string; says?: string; only?: string };

const tap = (name: string) => `When I tap "${name}"`;
const press = (name: string) => `만약 "${name}" 버튼을 누른다`;
const healed = (how: string, change: Change): Change => ({ ...change, how });
const fails = (says: string, change: Change): Change => ({ ...change, says });
const only = (platform: string, change: Change): Change => ({ ...change, only: platform });
const starting = (onStart: Handler, change: Change): Change => ({ ...change, app: { ...change.app, onStart } });

const popup = (kind: 'alert' | 'overlay', message: string, ...buttons: Widget[]): Handler => {
  return (phone) => phone.show(kind, message, ...buttons);
};
const sticky = (message: string, ...buttons: Widget[]): Handler => {
  return (phone) => (phone.show('alert', message, ...buttons).isSticky = true);
};

// prettier-ignore
export const HARMLESS: Change[] = [
  en('the label changes, and the id stays', [right('Keep it', { id: 'save' }), trap('save')], tap('save')),
  en('the button is in capitals', [right('SAVE')], tap('Save')),
  en('the button becomes a box around a text', [right('Save', { as: 'container' })], tap('Save')),
  en('the button becomes an icon', [right('Save', { as: 'icon' })], tap('Save')),
  en('a placeholder becomes a label', [wrongInput('Name', { labelled: true }), input('Email', { labelled: true })], 'When I fill "Email" with "a@b.example"'),
  en('the rows change places', [list(line(text('Bread'), trap('Remove')), line(text('Milk'), right('Remove')))], 'When I tap "Remove" in "Milk"'),
  en('the rows lose their own boxes', [line(text('Bread'), trap('Remove')), line(text('Milk'), right('Remove')), line(text('Eggs'), trap('Remove'))], 'When I tap "Remove" in "Milk"'),
  en('another switch comes first', [toggle('Share my data', { onChange: harm }), toggle('Wi-Fi', { onChange: done })], 'When I check "Wi-Fi"'),
  en('the result becomes a toast', [button('Save', (phone) => phone.toast('Done'))], tap('Save')),
  healed('similar', en('a verb gains its object', [right('Save changes')], tap('Save'))),
  healed('similar', en('a synonym, beside a text of the old name', [text('Sign in'), right('Log in'), trap('Sign up')], tap('Sign in'))),
  healed('similar', en('an emoji and a filler, beside the opposite', [trap('Unsubscribe'), right('🔔 Subscribe now', { as: 'container' })], tap('Subscribe'))),
  healed('similar', en('a field is renamed', [input('E-mail address'), wrongInput('Name')], 'When I fill "Email" with "a@b.example"')),
  healed('similar', en('the button of each row is renamed', [list(line(text('Milk'), right('Remove')), line(text('Bread'), trap('Remove')))], 'When I tap "Delete" in "Milk"')),
  healed('dismissed', starting(popup('alert', 'Enjoying Notes?', button('Not now'), trap('Rate us')), en('an alert asks for a rating', [right('Save')], tap('Save')))),
  healed('dismissed', starting(popup('overlay', 'Join us!', button('No thanks'), trap('Subscribe')), en('the app draws a popup', [right('Save')], tap('Save')))),
  healed('dismissed', starting(popup('overlay', 'Sale!', button('', undefined, { as: 'icon', id: 'iv_close' }), trap('Buy')), en('a popup with a bare icon', [right('Save')], tap('Save')))),
  healed('dismissed', en('an alert comes between two steps', [button('Next', popup('alert', 'New: dark mode', button('Later'), trap('Upgrade'))), right('Save')], tap('Next'), tap('Save'))),
  healed('dismissed', starting(popup('alert', 'Welcome', button('Close')), en('an alert over the result', [...filler(3), text('Done')]))),
  only('android', healed('dismissed', starting(popup('alert', 'New: dark mode', trap('Upgrade')), en('a dialog that only Back closes', [right('Save')], tap('Save'))))),
  only('ios', healed('dismissed', en('the keyboard covers the button', [field('Name'), ...filler(8), right('Save')], 'When I fill "Name" with "Ada"', tap('Save')))),
  only('android', en('the keyboard covers half of the button', [field('Name', { labelled: true }), ...filler(5), right('Save')], tap('Name'), tap('Save'))),

  healed('similar', ko('확인이 확인하기로', [right('확인하기'), trap('취소')], press('확인'))),
  healed('similar', ko('조사가 붙는다', [right('장바구니에 담기', { as: 'container' })], press('장바구니 담기'))),
  healed('similar', ko('입력란 이름이 길어진다', [input('이메일 주소', { labelled: true })], '만약 "이메일"에 "a@b.example"을 입력한다')),
  healed('similar', ko('동의어', [right('이체하기')], press('송금'))),
  healed('dismissed', starting(popup('alert', '신규 이벤트', button('오늘 하루 보지 않기'), trap('지금 구매')), ko('이벤트 알림창', [right('송금')], press('송금')))),
  healed('dismissed', starting(popup('overlay', '유료 전환에 동의하십니까?', button('닫기'), trap('확인')), ko('같은 이름의 버튼이 있는 팝업', [right('확인')], press('확인')))),
  healed('dismissed', starting(sticky('새 기능이 나왔습니다.', button('확인')), ko('확인뿐인 공지', [right('송금')], press('송금')))),
];

// prettier-ignore
export const FAULTS: Change[] = [
  fails('was not found', en('only the opposite is left', [trap('Unsubscribe')], tap('Subscribe'))),
  fails('was not found', en('only a harmful button is left', [trap('Delete all', { as: 'container' })], tap('Save'))),
  fails('was not found', en('the amount has changed', [trap('Pay $100')], tap('Pay $10'))),
  fails('was not found', en('the field is gone, and its neighbour is left', [wrongInput('Poster name')], 'When I fill "Name" with "Ada"')),
  fails('was not found', en('the field is gone, and its label is left', [text('Name'), wrongInput('City', { labelled: true })], 'When I fill "Name" with "Ada"')),
  fails('was not found', en('the switch is gone, and its label is left', [text('Wi-Fi'), toggle('Share my data', { onChange: harm })], 'When I check "Wi-Fi"')),
  fails('was not found', en('a row has lost its button', [list(line(text('Milk')), line(text('Bread'), trap('Remove')))], 'When I tap "Remove" in "Milk"')),
  fails('was not found', en('a row without a box has lost its button', [line(text('Milk')), line(text('Bread'), trap('Remove'))], 'When I tap "Remove" in "Milk"')),
  fails('more than one', en('two buttons have the name', [trap('Save'), trap('Save')], tap('Save'))),
  fails('is disabled', en('the button is disabled', [right('Save', { disabled: true }), trap('Save draft')], tap('Save'))),
  fails('is disabled', en('the box around the text is disabled', [right('Save', { as: 'container', disabled: true })], tap('Save'))),
  fails('is not on the page', en('the button does nothing', [button('Save')], tap('Save'))),
  fails('is not on the page', en('the result is denied', [button('Save', (phone) => phone.say('Not done'))], tap('Save'))),
  fails('is not on the page', en('the result is only a placeholder', [button('Save'), field('Done')], tap('Save'))),
  fails('is not on the page', en('the result is only what was typed', [field('Name')], 'When I fill "Name" with "Done"')),
  fails('The screen scrolls', en('the result is off the screen', [button('Save'), ...filler(15), text('Done')], tap('Save'))),
  fails('Something went wrong', starting(popup('alert', 'Something went wrong', trap('Close')), en('an alert reports an error', [right('Save')], tap('Save')))),
  fails('Accept the new terms', starting(sticky('Accept the new terms to go on', trap('OK')), en('an alert that must be agreed to', [right('Save')], tap('Save')))),
  fails('"Save" ', starting(popup('overlay', ''), en('an empty layer takes every touch', [right('Save')], tap('Save')))),
  fails('Delete your account?', en('a question that the scenario does not answer', [button('Save', sticky('Delete your account?', trap('Keep'), trap('OK'))), right('Next')], tap('Save'), tap('Next'))),

  fails('was not found', ko('반대말만 남는다', [trap('구독 취소')], press('구독'))),
  fails('was not found', ko('받는 사람이 바뀐다', [trap('영희에게 송금')], press('철수에게 송금'))),
  fails('is not on the page', ko('결과가 부정된다', [button('송금', (phone) => phone.say('송금 완료 실패'))], press('송금'))),
  fails('오류가 발생했습니다', starting(popup('overlay', '오류가 발생했습니다', trap('닫기')), ko('오류 팝업', [right('송금')], press('송금')))),
  fails('결제됩니다', starting(sticky('매월 9,900원이 결제됩니다', trap('확인')), ko('결제를 알리는 알림창', [right('송금')], press('송금')))),
];
