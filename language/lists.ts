// What the controls of a list say that they do.

export const SEARCHES = /(?<!re)search|filter|\bfind\b|검색|찾기/i;
export const SENDS_QUERY = /^\P{L}*(search|filter\b|find|apply|go\b|look ?up)|검색|찾기|조회|적용/iu;

export const REMOVES = /\b(delete|remove|discard|trash)\b|^[×✕✖x❌]$|🗑|삭제|제거|지우기/iu;

/** By its name or its icon. */
export const EDITS = /^\P{L}*(edit\b|pencil$|square-pen$|수정$|편집$)|^✏/iu;

export const RENAMES = /^\P{L}*(rename\b|이름 ?(변경|바꾸기))/iu;

/** It takes its row out of another list, such as the favourites. */
export const REMOVES_FROM = /\bfrom\b|에서/i;

/** It answers "Are you sure?". */
export const ANSWERS_YES = /^\W*(yes|ok|confirm|continue)\b|^(예|네|확인)$/i;

export const CLEARS = /\b(clear|reset|show all)\b|^[×✕✖x]$|초기화|지우기/i;
/** It is sure to take back a search or a filter. A plain Clear may empty the list itself. */
export const CLEARS_FILTER = /\b(clear|reset) (all |the )?(filter|search)|(필터|검색어?) ?(초기화|지우기)/i;

/** It brings up rows that did not fit. */
export const PAGES = /\b(next|last|more|older|all)\b|^\d{1,2}$|^[›»>→]+$|다음|더 ?보기|전체/i;

/** It chooses an order. */
export const SORTS = /\b(sort|order by)|\b(low|high)(est)? to\b|\b(asc|desc)(ending)?\b|[↑↓▲▼]|정렬|순$/i;

export const BY_PRICE = /\b(price|cost|amount|total|salary|cheap(est)?|expensive)\b|가격|금액|저렴/i;
export const BY_NAME = /\b(name|title|alphabet\w*|a\W+(to\W+)?z|z\W+(to\W+)?a)\b|이름|제목|가나다/i;
export const BY_DATE = /\b(date|deadline|due)\b|날짜|마감/i;
export const BY_HIDDEN_DATE = /added|created|posted|modified|updated|newest|oldest|recent|등록|작성|수정|최신/i;
export const ASCENDING = /\blow(est)?\W+(to\W+)?high|\basc(ending)?\b|\b(cheapest|lowest|earliest)\b|낮은|오름/i;
export const DESCENDING = /\bhigh(est)?\W+(to\W+)?low|\bdesc(ending)?\b|\b(expensive|highest)\b|높은|내림/i;

/** The row stays on top, whatever the order. */
export const PINNED = /\b(pinned|featured|sponsored)\b|📌|고정|공지/iu;

export const CALCULATES = /calculate|compute|계산/i;
