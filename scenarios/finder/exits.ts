// Which control of a popup only closes it. A label counts only if it is, as a whole, one of those listed here.
import type { Popup } from '../inspector/popups.js';

const whole = (...labels: string[]) => new RegExp(`^(?:${labels.join('|')})$`);

const THING =
  'dialog|popup|modal|overlay|banner|window|panel|box|toast|alert|ad|advert|advertisement|notice|notification|' +
  'announcement|message|tooltip|tip|hint|tour|intro|tutorial|welcome|offer|promo|promotion|newsletter|survey|chat';
/** "Close", "Close this dialog" and "Close newsletter sign-up banner", but not "Close account". */
const CLOSES_A_THING = `(?:close|dismiss|hide)(?:this|(?!and).{0,30}(?:${THING}))?`;
const CLOSES = whole(
  '[x×✕✖✗╳⨯❌]',
  CLOSES_A_THING,
  '(?:no(?:thanks|thankyou)?)?(?:not(?:now|rightnow|today|interested)|(?:maybe|remindme|askme|illdo(?:it|this))?later|remindmetomorrow)',
  // Some make the visitor say more: "No thanks, I'll pay full price".
  'no(?:thanks|thankyou)(?:i(?!.*(?:delet|remov|accept|agree|cancel))(?:ll|m|d|prefer|hate|like).*)?',
  'skip(?:fornow|(?:the)?(?:ad|tour|intro|tutorial))|(?:dont|donot)show(?:this|me)?again(?:today)?',
  '(?:(?!.*(?:하고|후)).{0,12}(?:팝업|모달|창|배너|광고|알림|공지|공지사항|안내|툴팁|이벤트|도움말|채팅))?닫기|(?:나중에|다음에)(?:하기|보기|할게요|볼게요)?|(?:아니[요오]|아뇨)?(?:괜찮(?:아요|습니다)|관심없(?:어요|음))',
  '(?:오늘|오늘은|오늘하루|하루|일주일간?|\\d+일간?|다시|더이상)?(?:동안)?(?:이창을?)?(?:(?:보지|열지)않(?:기|음)|그만보기|안보기|닫기)',
);
const DECLINES = whole(
  '(?:reject|decline|deny|refuse)(?:all|optional|nonessential)?(?:cookies)?|(?:dont|donot)allow',
  '(?:use)?(?:only)?(?:strictly)?(?:necessary|essential)(?:cookies)?(?:only)?|continuewithoutaccepting',
  '(?:모두|전체|쿠키)?(?:거부|거절)(?:하기)?|(?:동의|허용)(?:안함|하지않음)|필수(?:쿠키)?만(?:허용)?',
);
const BACKS_OUT = whole(
  'cancel|skip|continue(?:to(?:the)?(?:web)?site|in(?:the)?browser)|취소|건너뛰기|(?:모바일)?웹으로(?:계속)?(?:보기|볼게요)',
);
const ACKNOWLEDGES = whole(
  'ok|okay|(?:ok|okay)?gotit(?:thanks)?|understood|확인|확인했(?:어요|습니다)|알겠(?:어요|습니다)',
);

const ASKS_FOR_TRACKING = /cookie|tracking|notifications|쿠키|알림/i;
const REPORTS_A_FAULT =
  /\b(errors?|failed|failure|went wrong|could ?n[o'’]t|cannot(?! miss| wait| resist)|unable to|invalid|denied|declined|expired)\b|오류|에러|실패|(?<!놓칠 )수 없|못했|문제가 (발생|생겼)|만료되었/i;
const HAS_STAKES =
  /[?？\p{Sc}]|\d원|까요|겠습니까|시겠|agree|accept|consent|cookie|terms|privacy|pay|charg|bill|buy|purchas|\border|subscri|upgrad|renew|trial|delet|remov|eras|discard|wip(e|ing)|destroy|overwrit|\blos[et]|reset|\bsign|\bshar|\bsen[dt]|anywhere|going to|transfer|confirm|by (click|press|continu)|will be|동의|약관|쿠키|개인정보|결제|청구|구매|주문|구독|가입|삭제|지워|사라[지집져]|초기화|탈퇴|해지|송금|이체|전송|제공|간주|누르면|누르시면/iu;
/** Here "Close" or "Cancel" may be the very thing that is asked about. */
const ASKS_TO_END =
  /\b(close|cancel|skip)\b[^.!]*\?|(취소|닫|해지|종료)[^.!]*(까요|겠습니까|시겠|\?)|unsaved|저장되지 않/i;
/** "By closing this banner you agree", "창을 닫으면 동의한 것으로 봅니다". */
const CLOSING_CONSENTS = [
  /\b(?:closing|dismissing|(?:if|when|once) you (?:close|dismiss)|(?:click|press|tapp?)(?:ing)? (?:on )?(?:the )?["'“‘]?(?:close|[x×✕](?![a-z])))[^.!?]*(?:agree|accept|consent|opt(?:s|ing)?[ -]in|subscrib|enrol|charg|delet|discard)/i,
  /\b(?:agree|accept|consent)[^.!?]*\b(?:by (?:closing|dismissing)|(?:if|when) you (?:close|dismiss))/i,
  /(?:닫으면|닫으시면|닫(?:는|을|으시는|으실) (?:경우|때)|닫기.{0,8}(?:누르|클릭|선택))[^.!?]*(?:동의|수락|간주|가입|구독|결제|삭제)/,
];

/** Closing it would hide the evidence. */
export function reportsAFault({ prose }: Pick<Popup, 'prose'>): boolean {
  return REPORTS_A_FAULT.test(prose);
}

/** It says that to close it is to agree, pay or delete. */
export function closingConsents({ prose }: Pick<Popup, 'prose'>): boolean {
  return CLOSING_CONSENTS.some((pattern) => pattern.test(prose));
}

/** It asks nothing, and announces nothing that an OK could set off. */
export function isHarmless({ prose }: Pick<Popup, 'prose'>): boolean {
  return !HAS_STAKES.test(prose);
}

/** The controls that may be pressed, by index. "Cancel" may stop work that was about to end, so it comes `late`. */
export function exitsOf({ prose, controls }: Pick<Popup, 'prose' | 'controls'>): { atOnce: number[]; late: number[] } {
  const spellings = controls.map(({ label, text, looksLikeClose }) =>
    (label || text ? [label, text].filter(Boolean) : [looksLikeClose ? 'close' : '']).map(squeeze),
  );
  // Both what it shows and what it is called must fit: "×" may be called "Delete".
  const fitting = (pattern: RegExp) =>
    spellings.flatMap((spelt, index) => (spelt.every((one) => pattern.test(one)) ? [index] : []));
  const crosses = spellings.filter((spelt) => spelt.every((one) => one.length === 1 && CLOSES.test(one)));
  if (ASKS_TO_END.test(prose) || crosses.length > 1) return { atOnce: [], late: [] };
  const declines = ASKS_FOR_TRACKING.test(prose) ? fitting(DECLINES) : [];
  if (closingConsents({ prose })) return { atOnce: declines, late: [] };
  return {
    atOnce: [...fitting(CLOSES), ...declines],
    late: [
      ...(isHarmless({ prose }) || (controls.length > 1 && /[?？]/.test(prose)) ? fitting(BACKS_OUT) : []),
      ...(isHarmless({ prose }) && !spellings.flat().some((one) => BACKS_OUT.test(one) || HAS_STAKES.test(one))
        ? fitting(ACKNOWLEDGES)
        : []),
    ],
  };
}

function squeeze(label: string): string {
  const letters = label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
  const word = letters.replace(/^x(?=close|닫기)|(?<=close|닫기)x$/, '');
  return word || label.replace(/[\s\uFE0F]/g, '');
}
