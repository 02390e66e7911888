// What a control's name says about it, in English and Korean.

/** It leads onward. */
export const STARTS =
  /\b(start|play|begin|next|continue|go|add|submit|save|calculate|generate|new|enter|ok)\b|시작|다음|계속|추가|확인|저장|계산/i;

/** It leads back, or takes something away. */
export const UNDOES =
  /\b(back|undo|redo|prev(ious)?|reset|restart|clear|delete|remove|cancel|close|quit|exit|home|menu|pause|stop|log ?out|again|new game)\b|^[×✕✖x]$|뒤로|이전|초기화|삭제|취소|닫기|처음|정지/i;

/** It closes what lies over the page. */
export const CLOSES = /^\W*(close|cancel|dismiss)\b|^[×✕✖x]$|^(닫기|취소)$/i;

/** It goes on with what was paused. */
export const RESUMES = /\bresume\b|재개/i;

/** It turns something on and off. */
export const TOGGLES = /\btoggle\b|토글/i;

/** It is the option of a filter that hides nothing. */
export const EVERYTHING = /^\P{L}*((all|any)\b|전체|모두|모든)/iu;

/** It works out again what the page shows already. */
export const REFRESHES =
  /\b(refresh|reload|update|apply|sync|re-?(calculate|render|draw|scan|run|check))\b|[↻⟳🔄]|새로 ?고침|적용|갱신/iu;

/** It may lead to what was saved. */
export const OPENS = /load|open|history|saved|list|continue|resume|restore|library|gallery|my |불러|기록|목록|이어/i;

/** It may change what was saved. */
export const DESTROYS = /delete|remove|clear|reset|wipe|erase|new\b|save|add|^[×✕✖x]$|🗑|삭제|초기화|저장|추가/iu;

/** It begins a round, and may rightly rest until that is over. */
export const BEGINS = /\b(start|play|begin|deal)\b|시작/i;

/** A button that has renamed itself so says what was done, and offers nothing more. */
export const REPORTS = /ed\W*$|\b(done|sent|thanks?|thank you)\b|[✓✔✅]|완료|됨/iu;
