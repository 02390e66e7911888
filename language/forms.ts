// What the labels of a form say that it takes, and what its buttons and answers say that it does.

/** The label of a field that must be filled in. */
export const REQUIRED = /\*|\brequired\W*$|필수\W*$/i;
export const OPTIONAL = /\boptional\b|선택/i;

/** A price or a count. */
export const NEVER_NEGATIVE =
  /\b(price|cost|fee|rent|salary|budget|bill|quantity|qty|count|number of|stock|age|guests|people|seats|capacity|servings|pages|duration|minutes|hours|days|calories|distance)\b|가격|단가|비용|요금|예산|수량|개수|인원|나이|재고/i;
/** It may go either way, whatever else its label says. */
export const SIGNED =
  /adjust|change|delta|offset|shift|differ|varian|negative|refund|credit|\+ ?\/ ?[-−]|±|증감|조정|음수/i;

export const EMAIL = /e-?mail|이메일/i;
export const PASSWORD = /password|비밀번호/i;
export const LINK = /\b(url|link|website)\b|링크|웹 ?사이트/i;
export const PHONE = /\b(phone|tel|telephone|mobile)\b|전화|휴대폰/i;
/** It offers a choice of what to enter, as "Email or username" does. */
export const EITHER = /\bor\b|\/|subject|body|message|또는/i;

export const RANGE_START = /\b(start|begin|from|check.?in|depart|pick.?up)|시작|출발|체크인/i;
export const RANGE_END = /\b(end|finish|until|to\b|check.?out|return|drop.?off)|종료|마감|체크아웃/i;

/** The button hands a form in. */
export const SUBMITS =
  /\b(add|create|save|submit|send|post|publish|update|apply|confirm|book|register|sign up|next|continue|done|ok|log|record|pay|order)\b|^\+$|추가|등록|저장|제출|보내|확인|수정|다음|예약/i;

/** The button makes a new entry. */
export const ADDS = /\b(add|create|post|publish)\b|^\+$|추가|작성|만들기/i;

/** The button keeps whatever its form was opened for. */
export const KEEPS = /\b(save|submit)\b|저장|등록/i;

/** The button leads to the next step of a longer form. */
export const GOES_ON = /\b(next|continue|submit|confirm)\b|다음/i;

/** The button keeps an edit. */
export const SAVES = /\b(save|update|done|rename)\b|저장|수정/i;

/** The answer says that something was changed. */
export const CONFIRMS =
  /\b(added|created|posted|published|saved|updated|changed|renamed|moved|marked|assigned|approved|rejected|resolved|archived|cancell?ed|deleted|removed|submitted|sent|success(ful(ly)?)?)\b|(되었|됐|했|지웠|지워졌)(습니다|어요)|완료/i;

/** With one of these it says the opposite. */
export const DENIES = /\b(not|no|cannot|unable|fail\w*|error|must)\b|n['’]t|실패|오류|않|못/i;

/** The answer says that data has changed, and not only that something went well. */
export const CONFIRMS_CHANGE =
  /\b(added|saved|updated|changed|moved|marked|assigned|approved|rejected|resolved|archived|cancell?ed|completed|deleted|removed)\b|(추가|저장|수정|변경|승인|반려|취소|삭제)\s?(되었|됐|됨|완료|했)|지웠|지워졌/i;

/** The answer says that a row was taken away. */
export const CONFIRMS_REMOVAL = /\b(deleted|removed|archived)\b|삭제\s?(되었|됐|됨|완료|했)|지웠|지워졌/i;

/** The button settles a row for good, and the answer repeats its verb. */
export const SETTLES = /\b(cancel|approv|reject|declin|resolv|archiv)|취소|승인|반려|거절/i;

/** The answer says that something has yet to happen, such as a review. */
export const AWAITS =
  /\b(will|once|after|until|pending|await\w*|shortly|soon|(for|under|in) review|approval|moderat\w+)\b|'ll\b|검토|승인|심사|예정|[ 한된]후/i;
