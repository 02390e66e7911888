// Which labels are alike, which controls only close a popup, and when a phrase is on the page.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { exitsOf } from '../../scenarios/finder/exits.js';
import { clearWinner, contradicts, rank } from '../../scenarios/finder/similar.js';
import { placesOf } from '../../scenarios/inspector/phrase.js';
import { SEEDED } from '../support/fixtures.js';

describe('labels', () => {
  const heals = (wanted, ...names) =>
    clearWinner(
      rank(
        wanted,
        names.map((name) => ({ name, role: 'button' })),
        'My recipes',
      ),
    )?.name;
  const pairs = (text) =>
    text
      .trim()
      .split(/\s*[;\n]\s*/)
      .map((pair) => pair.split(' > '));

  test.each(
    pairs(`Log in > Login; Checkout > Check out; Add to cart > Add to bag; Submit > Submit order; Search > Search recipes
      Next > Next step →; Name > Full name; Cart > Cart (2); Submit > Sumbit; Colour > Color; Save changes > Save; Pay $10 > Pay $10 now
      저장 > 저장하기; 검색하기 > 검색; 다음 > 다음 단계; 삭제 > 항목 삭제; 추가 > 할 일 추가; 결제 > 바로 결제하기; 전화번호 > 휴대폰 번호
      Subscribe > Subscribe to newsletter; Checkout > Proceed to checkout; Download > Download PDF; Start > Get started
      Book > Book a table; Sign up > Sign up for free; Add to cart > Add to shopping cart; Delete > Delete note
      Increment > Increment counter; Add > Add expense; Brew > Brew coffee; Borrow > Borrow book; Amount > Amount (USD); Save settings > Save setting
      예약 > 예약 신청하기; 계산 > 팁 계산하기; 조회 > 잔액 조회; 구독 > 뉴스레터 구독하기; 받는 사람 > 받는 사람 이름; 금액 > 금액 (원)`),
  )('%s is taken to be %s', (wanted, name) => expect(heals(wanted, name, 'Help', '도움말')).toBe(name));

  test.each(
    pairs(`Sign in > Sign up; Export > Import; Enable > Disable; Save > Don't save; Save > Save and exit; Delete > Delete account
      Password > New password; Name > Last name; Email > Recovery email; Plan A > Plan B; +1 > -1; Pay $10 > Pay €10; C > C++
      Page → > Page ←; Won to dollar > Dollar to won; Continue > Continue to payment; Send > Send to Bob; Call Ann > Call Anna; 👍 > 👎
      저장 > 임시 저장; 결제 > 결제 취소; 삭제 > 전체삭제; 공개 > 비공개; 동의 > 동의 안 함; 로그인 > 로그아웃; 1번 좌석 > 2번 좌석; 서울 선택 > 부산 선택
      Delete > Delete project; Search > Search history; Submit > Submit feedback; Send > Send money; Add > Add Bob; Book > Book club
      Zoom in > Zoom out; Zoom > Zoom in; Add > Add two; Save > Save unavailable; 보내기 > 영희에게 보내기
      Confirm > Confirm deletion; Amount (USD) > Amount (EUR); 송금 > 송금 결과; 예약 > 예약 변경; 확인 > 중복 확인; 검색 > 상세 검색`),
  )('%s is not taken to be %s, nor the other way round', (one, other) => {
    expect([heals(one, other), heals(other, one)]).toEqual([undefined, undefined]);
  });

  test("a field's label may gain what the screen is about, and nothing else", () => {
    const field = (wanted, name, neighbours?) =>
      clearWinner(rank(wanted, [{ name, role: 'textbox' }], '송금\nRecipes: a new recipe', neighbours))?.name;
    expect([field('금액', '송금 금액'), field('Title', 'Recipe title', [])]).toEqual(['송금 금액', 'Recipe title']);
    expect([field('이름', '회사 이름', []), field('Email', 'Recovery email', [])]).toEqual([undefined, undefined]);
    // No passing run shows that it is new, and the added word is all that "name" means.
    expect([field('Title', 'Recipe title'), field('Name', 'Recipe name', [])]).toEqual([undefined, undefined]);
  });

  test('a neighbour is never the successor, and is no rival to it', () => {
    const winner = (...names) =>
      clearWinner(
        rank(
          'Save',
          names.map((name) => ({ name, role: 'button' })),
          '',
          ['save changes'],
        ),
      )?.name;
    expect([winner('Save changes'), winner('Save changes', 'Save now')]).toEqual([undefined, 'Save now']);
  });

  test('a rival that is as near makes a tie, and a page about the action does not', () => {
    expect([heals('확인', '확인하기', '확인 완료'), heals('송금', '송금하기', '송금 내역')]).toEqual([
      undefined,
      '송금하기',
    ]);
  });

  test('a fix may give a control any new label, but no contrary one', () => {
    const contrary = (text) => pairs(text).map(([was, is]) => contradicts(was, is));
    expect(contrary('Place order > Complete purchase; Cancel > Go back; Pay > Pay $10; 확인 > 완료')).not.toContain(
      true,
    );
    expect(
      contrary('OK > Cancel; Unfollow > Follow; Delete Ann > Delete Bob; Add 1 > Add 2; 구독 취소 > 구독'),
    ).not.toContain(false);
  });

  test('a different number is never taken, and the order of candidates never matters', () => {
    const label = fc
      .array(fc.constantFrom('Save', 'now', 'item', 'all', 'Pay', '확인', '하기', '취소', '→'), {
        minLength: 1,
        maxLength: 3,
      })
      .map((words) => words.join(' '));
    const holds = (wanted, names, one, other) => {
      expect(heals(wanted, ...names)).toBe(heals(wanted, ...names.toReversed()));
      expect(heals(`${wanted} ${one}`, `${wanted} ${one + other + 1}`)).toBeUndefined();
    };
    fc.assert(fc.property(label, fc.array(label, { maxLength: 4 }), fc.nat(999), fc.nat(99), holds), SEEDED);
  });

  test.each([
    ['Get 10% off', ['Buy now', 'Maybe later'], ['Maybe later']],
    ['We use cookies', ['Got it'], []],
    ['Meet the new menu', ['Got it'], ['Got it']],
    ['Ada invites you', ['Accept', 'Decline'], []],
    ['Cancel your plan?', ['Keep', 'Cancel'], []],
    ['Your order is placed', ['Cancel'], []],
    ['We have a fresh design', ['Got it'], ['Got it']],
    ['Your data is going to be wiped', ['OK'], []],
    [
      'Plans',
      ["No thanks, I'll pay full price", "No thanks, I'll delete it", 'Close account'],
      ["No thanks, I'll pay full price"],
    ],
    ['알림을 받으시겠어요?', ['네', '아니요, 괜찮아요', '동의하고 닫기'], ['아니요, 괜찮아요']],
    ['By closing this banner you accept cookies', ['×', 'Reject all'], ['Reject all']],
    ['You consent to tracking if you dismiss this', ['Close'], []],
    ['창을 닫으면 약관에 동의한 것으로 봅니다', ['닫기'], []],
    ['Closing sale! Subscribe for 10% off', ['Close'], ['Close']],
    ['Tags', ['×', '×'], []],
    ['쿠키를 사용합니다', ['모두 동의', '필수만 허용'], ['필수만 허용']],
  ])('of a popup that says "%s" with %j, %j may be pressed', (prose, texts, allowed) => {
    const { atOnce, late } = exitsOf({
      prose,
      controls: texts.map((text) => ({ text, label: '', looksLikeClose: false })),
    });
    expect([...atOnce, ...late].map((index) => texts[index])).toEqual(allowed);
  });
});

test.each([
  ['Saved', ['All saved!', 'SAVED'], ['Unsaved', 'Not saved', "It wasn't saved", 'Not yet saved', 'Nothing was saved']],
  [
    'Saved',
    ['✓ saved', 'Changes saved', 'Draft saved at 10:42', 'Your changes have been saved.', 'Status: saved'],
    [
      'It will be saved',
      'Changes are being saved',
      'To be saved',
      'Once saved, it is final',
      'Is it saved?',
      'Drafts get saved daily',
    ],
  ],
  ['milk', ['Remember to buy milk', 'Milk'], ['Buttermilk']],
  ['저장', ['저장되었습니다', '임시 저장'], ['자동으로 저장됩니다', '저장될 예정입니다']],
  ['10', ['Total: 10.', '10개', '$10', '10kg'], ['100', '110', '-10', '10.5', '2.10', '10,000']],
  ['1 item', ['Cart: 1 item'], ['11 items', '1 items']],
  [
    '완료',
    ['송금 완료', '완료되었습니다', '완료를 눌러요'],
    ['미완료', '완료되지 않음', '완료 안 됨', '완료가 안 됐어요', '미 완료', '완료 전입니다'],
  ],
])('"%s" is seen in %j, and not in %j', (phrase, seen, unseen) => {
  expect([...seen, ...unseen].filter((text) => placesOf(phrase, text, true).length > 0)).toEqual(seen);
});
