// What a control's name says about it, in English and Korean.

/** It leads onward. */
export const STARTS =
  /\b(start|play|begin|next|continue|go|add|submit|save|calculate|generate|new|enter|ok)\b|시작|다음|계속|추가|확인|저장|계산/i;

/** It leads back, or takes something away. */
export const UNDOES =
  /\b(back|undo|redo|prev(ious)?|reset|restart|clear|delete|remove|cancel|close|quit|exit|home|menu|pause|stop|log ?out|again|new game|deselect)\b|^[×✕✖x]$|선택 해제|뒤로|이전|초기화|삭제|취소|닫기|처음|정지/i;

/** They lead to the step after, and to the one before. */
export const GOES_FORWARD = /^\P{L}*(next(:.+| \w+)?|continue( to .+)?|forward|다음( \S+)?|계속|앞으로)\P{L}*$/iu;
export const GOES_BACK = /^\P{L}*(back|prev(ious)?( \w+)?|이전( \S+)?|뒤로)\P{L}*$/iu;

/** It leads to the screen before. */
export const LEADS_BACK = /^\P{L}*((go )?back( to .+)?|뒤로( ?가기)?|.*돌아가기)\P{L}*$/iu;

/** It closes what lies over the page. */
export const CLOSES = /^\W*(close|cancel|dismiss)\b|^[×✕✖x]$|^(닫기|취소)$/i;

/** It says that and no more. "Cancel order" has another job. */
export const ONLY_CLOSES = /^\W*(close|cancel|dismiss)\W*$|^([×✕✖]|닫기|취소)$/i;

/** It may have nothing to call off. */
export const CANCELS = /cancel|취소/i;

/** It shows a price, a level or a lock. */
export const MAY_BE_LOCKED = /\d|🔒|\?|\b(locked|soon|pro|premium)\b|잠김|잠금|준비 ?중/iu;

/** It changes the page's colours. */
export const THEMES = /^\P{L}*((dark|light|night) ?(mode|theme)|theme|다크 ?모드|어두운 (화면|테마)|테마)\P{L}*$/iu;

/** It exchanges two things. */
export const SWAPS = /^\P{L}*(swap(?! case)\b|(서로 ?|맞)?바꾸기$)|^[⇄⇆⇅↔↕]|arrow-(left-right|up-down)/iu;

/** It says that and no more. "Swap shift" may be done once. */
export const ONLY_SWAPS = /^\P{L}*(swap( \w+s)?|(서로 ?|맞)바꾸기)\P{L}*$|^[⇄⇆⇅]$/iu;

/** It takes an entry back, or all of them. */
export const TAKES_BACK = /\bundo\b|취소|되돌리기|^\P{L}*(clear( all)?|지우기)\P{L}*$/iu;

/** It takes back the last change, whatever that was. */
export const ONLY_UNDOES = /^\P{L}*(undo( last( (move|step|change|action|edit|tool))?)?|실행 ?취소|되돌리기)\P{L}*$/iu;

/** It stores things as they stand. "Save recipe" adds one. */
export const ONLY_SAVES = /^\P{L}*(save( (now|all|changes|progress|game))?|(지금 ?)?저장(하기)?)\P{L}*$/iu;

/** It halts what is running. */
export const PAUSES = /\bpause\b|⏸|일시 ?정지/iu;

/** It says that and no more. "Pause music" has another job. */
export const ONLY_PAUSES = /^\P{L}*(pause( ?\/ ?(resume|play)| game)?|⏸|일시 ?정지)\P{L}*$/iu;

/** It goes on with what was paused. */
export const RESUMES = /\bresume\b|재개/i;

/** It turns something on and off. */
export const TOGGLES = /\btoggle\b|토글/i;

/** It ticks a whole list. */
export const SELECTS_ALL = /\b(select|check|toggle|mark|accept|agree to) all\b|(전체|모두) ?(선택|동의)/i;

/** It is the option of a filter that hides nothing. */
export const EVERYTHING = /^\P{L}*((all|any)\b|전체|모두|모든)/iu;

/** It works out again what the page shows already. */
export const REFRESHES =
  /^\P{L}*(\w+ )?(refresh|reload|update|apply|sync|re-?(calculate|render|draw|scan|run|check))\b|[↻⟳🔄]|새로 ?고침|적용|갱신/iu;

/** It may lead to what was saved. */
export const OPENS = /load|open|history|saved|list|continue|resume|restore|library|gallery|my |불러|기록|목록|이어/i;

/** It may change what was saved. */
export const DESTROYS = /delete|remove|clear|reset|wipe|erase|new\b|save|add|^[×✕✖x]$|🗑|삭제|초기화|저장|추가/iu;

/** It puts everything back to how a round begins. */
export const RESTARTS = /\b(reset|restart|start over|play again|new game)\b|초기화|처음부터|새 게임|다시 ?(시작|하기)/i;

/** It promises another outcome at each use. */
export const RENEWS =
  /\b(shuffle|(re-?)?roll|spin|flip|random\w*|(re)?generate|new|next|another|again|add|spawn)\b|🎲|섞|굴리|돌리|랜덤|생성|새 |다시|다음|추가/iu;

/** It begins a round, and may rightly rest until that is over. */
export const BEGINS = /\b(start|play|begin|deal)\b|시작/i;

/** A button that has renamed itself so says what was done, and offers nothing more. */
export const REPORTS = /ed\W*$|\b(done|sent|thanks?|thank you)\b|[✓✔✅]|완료|됨/iu;

/** A text, not a control's name: the page says that it is not made for a phone. */
export const NEEDS_DESKTOP =
  /\b(requires?|needs?|only|best|designed|optimi[sz]ed|made|intended|please|use|open)\b[^.!?]{0,30}\b(desktop|laptop|computer|PC|(larger|bigger|wider) screen)\b|\b(requires?|needs?) a (keyboard and )?mouse|\b(desktop|mouse|PC)[ -](only|(is )?required)|\b(mobile|phones?|touch)\b[^.!?]{0,20}\b(not|un) ?supported|\bnot (supported|available) on (a )?(mobile|phone|touch)|(PC|데스크[톱탑]|컴퓨터)\s?(전용|에서|환경|에 최적)|마우스가 필요|모바일.{0,10}지원(하|되)지/i;

/** It opens the menu of a phone, which often has only an icon. */
export const OPENS_MENU = /^$|menu|nav|sidebar|메뉴/i;

export const LOGS_OUT = /(log|sign) ?out|로그아웃/i;

/** A text that tells how long ago something was. */
export const TIME_AGO =
  /\d\s?(s|m|h|d|(sec|second|min|minute|hour|day|week|month)s?) ago\b|\d\s?(초|분|시간|일|주|개월) 전/i;
