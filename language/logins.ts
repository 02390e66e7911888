// The words around a login. They only add to what the structure of a page says.

/** The whole text of a control, and not "You have been logged out". */
export const SAYS_LOG_OUT = /^[^a-z가-힣]*((log|sign) ?(out|off)|로그 ?아웃)[^a-z가-힣]*$/i;
export const SAYS_LOG_IN = /^\P{L}*(log ?in|sign ?in|로그인)(\P{L}*$| with |하기)/iu;
/** It leads from a login form to another one, and not into the app. */
export const LEAVES_LOGIN = /forgot|reset|sign ?up|register|create|cancel|close|back|찾기|가입|재설정|취소|닫기/i;
export const LOGIN_PATH = /[/#](log[-_]?[io]n|sign[-_]?in)(\.\w+)?\/?(\?|$)/i;
