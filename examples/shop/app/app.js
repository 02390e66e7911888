/* global document, location */
const WORDS = {
  en: {
    title: 'Corner Shop',
    goods: ['Milk', 'Bread', 'Apples'],
    add: 'Add',
    cart: 'Your cart',
    name: 'Name',
    delivery: 'Delivery',
    standard: 'Standard',
    express: 'Express',
    gift: 'Gift wrap',
    order: 'Place order',
    empty: 'The cart is empty',
    nameless: 'Enter your name',
    price: (units) => `$${units}`,
    total: (price) => `Total: ${price}`,
    thanks: (buyer, price) => `Order complete. ${buyer} pays ${price}.`,
    other: ['?lang=ko', '한국어'],
  },
  ko: {
    title: '동네 가게',
    goods: ['우유', '식빵', '사과'],
    add: '담기',
    cart: '장바구니',
    name: '이름',
    delivery: '배송',
    standard: '일반',
    express: '빠른 배송',
    gift: '선물 포장',
    order: '주문하기',
    empty: '장바구니가 비어 있습니다',
    nameless: '이름을 입력하세요',
    price: (units) => `${(units * 1000).toLocaleString('ko')}원`,
    total: (price) => `합계 ${price}`,
    thanks: (buyer, price) => `주문 완료. ${buyer}님의 결제 금액은 ${price}입니다.`,
    other: ['./', 'English'],
  },
};
const PRICES = [3, 4, 6];
const [EXPRESS, GIFT] = [5, 2];

const language = new URLSearchParams(location.search).get('lang') === 'ko' ? 'ko' : 'en';
const words = WORDS[language];
const $ = (selector) => document.querySelector(selector);
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
let total = Number(localStorage.getItem('shop:total'));

function setTotal(units) {
  total = units;
  localStorage.setItem('shop:total', units);
  $('#total').textContent = units > 0 ? words.total(words.price(units)) : words.empty;
  $('form button').disabled = units === 0;
}

document.documentElement.lang = language;
document.title = words.title;
[$('#language').href, $('#language').textContent] = words.other;
for (const one of document.querySelectorAll('[data-say]')) one.textContent = words[one.dataset.say];

for (const [index, name] of words.goods.entries()) {
  const [row, add] = [element('li'), element('button', words.add)];
  add.addEventListener('click', () => setTotal(total + PRICES[index]));
  row.append(element('span', name), element('span', words.price(PRICES[index])), add);
  $('#goods').append(row);
}

$('form').addEventListener('submit', (event) => {
  event.preventDefault();
  const { buyer, delivery, gift } = event.target.elements;
  const due = total + delivery.value * EXPRESS + gift.checked * GIFT;
  $('#result').textContent = buyer.value.trim() ? words.thanks(buyer.value.trim(), words.price(due)) : words.nameless;
  if (buyer.value.trim()) setTotal(0);
});
setTotal(total);
