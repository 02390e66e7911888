// What a control's name says about it, in English and Korean.

/** It leads onward. */
export const STARTS =
  /\b(start|play|begin|next|continue|go|add|submit|save|calculate|generate|new|enter|ok)\b|시작|다음|계속|추가|확인|저장|계산/i;

/** It takes one thing away. */
export const REMOVES = /^(🗑️?\s*)?(delete|remove|삭제|[×✕✖❌x])?$/iu;

/** It leads back, or takes something away. */
export const UNDOES =
  /\b(back|undo|redo|prev(ious)?|reset|restart|clear|delete|remove|cancel|close|quit|exit|home|menu|pause|stop|log ?out|again|new game)\b|^[×✕✖x]$|뒤로|이전|초기화|삭제|취소|닫기|처음|정지/i;
