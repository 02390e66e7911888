// The built-in steps, as Cucumber Expressions. Each {parameter} becomes the field of that name in the command.
// Korean phrases are in the one form to which wording.ts brings every particle and ending.
import type { Command } from './command.js';

export interface BuiltIn {
  /** What the phrase alone does not say. */
  command: Pick<Command, 'do'> & Record<string, unknown>;
  /** One use in English and one in Korean: shown in lists, and suggested for an unknown step. */
  examples: [english: string, korean: string];
  phrases: string[];
  /** What follows the step's line. */
  takes?: 'text' | 'fields' | 'rows';
}

const control = '{name}{noun}';
const inArea = (english: string, korean: string) => [
  english,
  `${english} in/for/within {area}`,
  `${english} next to {area}`,
  korean,
  `{area}{place} ${korean}`,
];
const state = (name: string, examples: BuiltIn['examples'], english: string, korean: string): BuiltIn => ({
  command: { do: 'state', state: name },
  examples,
  phrases: inArea(`{the}${control} is ${english}`, `${control}가 ${korean}`),
});

// prettier-ignore
export const BUILT_INS: BuiltIn[] = [
  { command: { do: 'open' }, examples: ['I open "/"', '"/" 페이지를 연다'],
    phrases: ['I open/visit {text}', 'I go/navigate to {text}', 'I am on {text}', '{text}{noun}를 연다', '{text}{noun}에/로 접속한다/이동한다'] },
  { command: { do: 'open', text: '/' }, examples: ['I open the app', '앱을 연다'],
    phrases: ['I open the app/page/site', '앱을/페이지를/사이트를 연다'] },
  { command: { do: 'open' }, examples: ['I open "/gone" and get status 404', '"/gone" 페이지를 열면 상태 코드가 404이다'],
    phrases: ['I open {text} and get status {status}', '{text}{noun}를 열면 상태 코드가 {status}이다'] },
  { command: { do: 'reload' }, examples: ['I reload the page', '페이지를 새로고침한다'],
    phrases: ['I reload/refresh', 'I reload/refresh the page', '(페이지를 )새로( )고침한다', '화면을 새로( )고침한다'] },
  { command: { do: 'back' }, examples: ['I go back', '뒤로 간다'], phrases: ['I go back', '뒤로 간다/이동한다'] },
  { command: { do: 'forward' }, examples: ['I go forward', '앞으로 간다'], phrases: ['I go forward', '앞으로 간다/이동한다'] },
  { command: { do: 'viewport' }, examples: ['the viewport is 375x667', '화면 크기를 375x667로 바꾼다'],
    phrases: ['the viewport/screen is {width}{by}{height}', 'I set/resize the viewport/window to {width}{by}{height}',
      '화면 크기를 {width}{by}{height}(으)로 바꾼다/설정한다', '화면 크기가/크기는 {width}{by}{height}이다'] },
  { command: { do: 'viewport', width: 375, height: 667 }, examples: ['I use a phone', '모바일 화면으로 본다'],
    phrases: ['I use a phone', '모바일/휴대폰 화면으로 본다'] },
  { command: { do: 'click' }, examples: ['I click "Save"', '"저장" 버튼을 누른다'],
    phrases: inArea(`I click/tap {the}${control}`, `${control}를 누른다/클릭한다/탭한다`) },
  { command: { do: 'click' }, examples: ['I click "Delete" in "Milk"', '"우유" 항목의 "삭제" 버튼을 누른다'], phrases: [] },
  { command: { do: 'double-click' }, examples: ['I double-click "Milk"', '"우유"를 더블클릭한다'],
    phrases: inArea(`I double-click {the}${control}`, `${control}를 더블( )클릭한다`) },
  { command: { do: 'hover' }, examples: ['I hover over "Help"', '"도움말"에 마우스를 올린다'],
    phrases: inArea(`I hover( over) {the}${control}`, `${control}에 마우스를 올린다`) },
  { command: { do: 'fill' }, examples: ['I fill "Name" with "Ada"', '"이름"에 "홍길동"을 입력한다'],
    phrases: [...inArea(`I fill( in) {the}${control} with {text}`, `${control}에 {text}를/라고 입력한다`),
      `I type/enter {text} in/into {the}${control}`, `{text}를 ${control}에 입력한다`, `${control}를 {text}로 채운다`] },
  { command: { do: 'fill' }, takes: 'text', examples: ['I fill "Notes" with:', '"메모"에 다음을 입력한다:'],
    phrases: [`I fill( in) {the}${control} with`, `${control}에 다음을 입력한다`] },
  { command: { do: 'fill' }, takes: 'fields', examples: ['I fill in the form:', '다음과 같이 입력한다:'],
    phrases: ['I fill( in)( the form)( with)', 'I fill in the following', '다음과 같이 입력한다', '다음을/양식을 입력한다/채운다'] },
  { command: { do: 'fill-variable' }, examples: ['I fill "Password" with the variable "APP_PASSWORD"', '"비밀번호"에 환경 변수 "APP_PASSWORD"를 입력한다'],
    phrases: [`I fill( in) {the}${control} with the variable {text}`, `${control}에 환경( )변수 {text}를 입력한다`] },
  { command: { do: 'fill', text: '' }, examples: ['I clear "Name"', '"이름"을 비운다'],
    phrases: inArea(`I clear {the}${control}`, `${control}를 비운다`) },
  { command: { do: 'type' }, examples: ['I type "hello"', '"안녕"을 입력한다'], phrases: ['I type {text}', '{text}를/라고 입력한다'] },
  { command: { do: 'press' }, examples: ['I press "Enter"', '"Enter" 키를 누른다'],
    phrases: ['I press {the}{key}( key)', '{key}( )키를 누른다'] },
  { command: { do: 'press-in' }, examples: ['I press "Enter" in "Search"', '"검색"에서 "Enter" 키를 누른다'],
    phrases: [`I press {the}{key}( key) in/on {the}${control}`, `${control}에서 {key}( )키를 누른다`] },
  { command: { do: 'select' }, examples: ['I select "Large" from "Size"', '"크기"에서 "대"를 선택한다'],
    phrases: [`I select/choose {text} from/in/for {the}${control}`, `${control}에서 {text}를 선택한다/고른다`] },
  { command: { do: 'check' }, examples: ['I check "Gift wrap"', '"선물 포장"을 체크한다'],
    phrases: [...inArea(`I check/tick {the}${control}`, `${control}를/에 체크한다`), `I choose/select {the}${control}`, `${control}를 선택한다/고른다`] },
  { command: { do: 'uncheck' }, examples: ['I uncheck "Gift wrap"', '"선물 포장"을 체크 해제한다'],
    phrases: inArea(`I uncheck/untick {the}${control}`, `${control}를/의 (체크 )(체크를 )(선택 )(선택을 )해제한다`) },
  { command: { do: 'answer-dialog', accept: true }, examples: ['I accept the dialog', '대화상자를 수락한다'],
    phrases: ['I accept the dialog/alert', 'I answer the dialog with {text}', '대화( )상자를 수락한다', '대화( )상자에 {text}를/라고 입력한다'] },
  { command: { do: 'answer-dialog', accept: false }, examples: ['I dismiss the dialog', '대화상자를 취소한다'],
    phrases: ['I dismiss/cancel the dialog/alert', '대화( )상자를 취소한다/닫는다'] },
  { command: { do: 'switch-tab' }, examples: ['I switch to the new tab', '새 탭으로 이동한다'],
    phrases: ['I switch to the new tab/window', '새 탭으로/창으로 이동한다/전환한다'] },
  { command: { do: 'close-tab' }, examples: ['I close the tab', '탭을 닫는다'], phrases: ['I close the tab/window', '탭을/창을 닫는다'] },
  { command: { do: 'wait' }, examples: ['I wait 2 seconds', '2초 기다린다'],
    phrases: ['I wait( for) {seconds} second(s)', '{seconds}초(를)( 동안) 기다린다'] },
  { command: { do: 'save-login' }, examples: ['I save the login as "ada"', '로그인을 "길동"으로 저장한다'],
    phrases: ['I save the/my login as {text}', '로그인(을)( 상태를) {text}로 저장한다'] },
  { command: { do: 'use-login' }, examples: ['I am logged in as "ada"', '"길동"으로 로그인되어 있다'],
    phrases: ['I am logged/signed in as {text}', '{text}로 로그인( )되어 있다'] },

  { command: { do: 'see' }, examples: ['I see "Saved"', '"저장 완료"가 보인다'],
    phrases: [...inArea('I see {the}{text}{noun}', '(화면에 ){text}{noun}가 보인다/표시된다/나타난다'), '{text}{noun}를 본다'] },
  { command: { do: 'see' }, takes: 'rows', examples: ['I see:', '다음이 보인다:'],
    phrases: ['I see( the following)( the rows)( the table)', '다음이 보인다/표시된다'] },
  { command: { do: 'not-see' }, examples: ['I do not see "Error"', '"오류"가 보이지 않는다'],
    phrases: inArea('I do not see {the}{text}{noun}', '(화면에 ){text}{noun}가 보이지/표시되지/나타나지 않는다') },
  { command: { do: 'url' }, examples: ['the URL is "/cart"', '주소가 "/cart"이다'],
    phrases: ['the URL/address is {text}', '주소가/주소는/URL이/URL은 {text}이다'] },
  { command: { do: 'url-part' }, examples: ['the URL contains "cart"', '주소에 "cart"가 포함된다'],
    phrases: ['the URL/address contains {text}', '주소에/URL에 {text}가 포함된다/있다'] },
  { command: { do: 'title' }, examples: ['the title is "Shop"', '제목이 "상점"이다'],
    phrases: ['the( page) title is {text}', '(페이지 )제목이 {text}이다', '(페이지 )제목은 {text}이다'] },
  { command: { do: 'value' }, examples: ['"Name" has the value "Ada"', '"이름"의 값이 "홍길동"이다'],
    phrases: inArea(`{the}${control} has( the) value {text}`, `${control}(의) 값이/값은 {text}이다`) },
  { command: { do: 'value', text: '' }, examples: ['"Name" is empty', '"이름"이 비어 있다'],
    phrases: inArea(`{the}${control} is empty`, `${control}가 비어 있다`) },
  state('checked', ['"Gift wrap" is checked', '"선물 포장"이 체크되어 있다'], 'checked/selected', '체크되어/선택되어 있다'),
  state('unchecked', ['"Gift wrap" is not checked', '"선물 포장"이 체크되어 있지 않다'], 'not checked/selected', '체크되어/선택되어 있지 않는다'),
  state('enabled', ['"Pay" is enabled', '"결제" 버튼이 활성화되어 있다'], 'enabled', '활성화되어 있다'),
  state('disabled', ['"Pay" is disabled', '"결제" 버튼이 비활성화되어 있다'], 'disabled', '비활성화되어 있다'),
];
