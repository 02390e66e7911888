// What the finder knows about the words on controls. A word that is in no list here can only match itself.

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));
const groups = (text: string): string[][] =>
  text.split(/[,\n]/).flatMap((group) => (group.trim() ? [group.trim().split(' ')] : []));

/** Each group means one thing, and its first word stands for it. "log in" is written as one word. */
export const SYNONYMS = groups(`
  login signin logon, logout signout logoff, register signup join, delete remove, cart basket bag trolley shoppingcart shoppingbag shoppingbasket
  search find lookup, next continue proceed, back previous prev, submit send, edit modify change update, add create
  ok okay confirm, start begin started, finish done complete, close dismiss, buy purchase, view show see, retry tryagain
  email mail, settings preferences, phone telephone tel mobile, invite invitation, book reserve, quantity qty, info information, postcode zipcode postalcode zip
  저장 세이브, 삭제 제거 지우기, 검색 찾기, 다음 계속, 이전 뒤로, 전송 보내기 제출 발송, 수정 편집 변경, 추가 담기 넣기
  송금 이체, 구매 구입, 비밀번호 패스워드 암호, 이메일 메일, 전화 휴대폰 휴대전화 핸드폰 연락처, 이름 성명 성함
  장바구니 카트, 가입 회원가입, 설정 환경설정, 생성 만들기, 내려받기 다운로드 다운로드받기, 메시지 메세지, 재시도 다시시도`);

/** Says nothing about what a control does. */
export const FILLER = words(`
  a an the your my our this it to in into for of on with me us now please here go get click tap enter type choose
  select button required optional securely instantly today
  지금 바로 내 나의 여기 버튼 가기 이동 바로가기 입력 선택 필수 하기 주세요`);

/** Spells out what the shorter label already meant. */
export const NEUTRAL = words(`
  change edit item form step page detail info address number name full new entry field text list keyword query term
  result free
  변경사항 사항 내용 항목 양식 단계 페이지 화면 정보 주소 번호 이름 새 목록 검색어 결과 무료`);

/** Harmless verbs. Their label may gain an object: "Add" and "Add task". */
export const VERBS = words(`
  add save search submit edit view start apply upload download copy print calculate convert generate play open finish
  next ok filter sort post write place increment decrement increase decrease refresh load run roll flip greet export
  import attach translate toggle register
  추가 저장 검색 전송 수정 보기 시작 적용 등록 업로드 내려받기 복사 인쇄 계산 변환 생성 열기 확인 조회 작성 신청
  예약 주문 증가 감소 번역 첨부 가입`);

export const OBJECTS = words(`
  task todo note message comment product order file photo image profile game quiz timer post answer request
  application review filter settings link code report cart book booking coupon tip total count counter
  할일 메모 메시지 댓글 상품 주문 파일 사진 프로필 게임 퀴즈 타이머 글 답 요청 신청서 리뷰 필터 설정 링크 코드 장바구니 예약`);

/** A verb with stakes, or one that is a noun too, may gain only these objects. */
export const USUAL_OBJECTS = groups(`
  delete task todo note comment row, subscribe newsletter updates, transfer money funds, pay bill, book table room seat
  reset counter count timer filter game score, clear filter search input, close menu dialog panel, share link, publish post
  login account, register account, 닫기 창 팝업
  삭제 할일 메모 댓글, 구독 뉴스레터, 결제 주문, 초기화 필터 타이머 카운터, 공유 링크`);

/** With one of these, a label leads to a page about the action, or to another matter. */
export const SIDE_ISSUES = words(`
  history log status summary guide help faq policy option method limit feedback complaint support app template
  내역 이력 기록 현황 상태 안내 방법 도움말 한도 수단 옵션 의견 문의 신고 앱`);

/** A Korean label may end in one of these, and its verb stays what it was. */
export const LIGHT_VERBS = words('신청 진행 실행');

/** Costs money, gives consent or cannot be undone. No label may gain one of these. */
export const STAKES = words(`
  delete erase discard clear reset destroy wipe archive pay payment buy checkout charge donate transfer withdraw
  upgrade subscribe agree accept allow approve publish share logout exit quit close block
  money funds paid premium trial subscription deletion removal cancellation refund
  삭제 초기화 비우기 탈퇴 결제 구매 송금 출금 충전 후원 구독 동의 수락 허용 승인 게시 공개 공유 로그아웃 종료 닫기 차단
  돈 대출 유료 정기 환불`);

/** Turns a label around. */
export const NEGATIONS = words(`
  no not dont never without cancel undo stop end off skip reject decline deny revoke disable failed error
  안 안함 못 않기 않음 않고 말기 없음 없이 취소 해제 해지 중지 중단 철회 거부 거절 그만 끄기 실패 오류`);

/** Changes how much, when or which. */
export const QUALIFIERS = words(`
  all every everything everyone only selected other another more less later again draft copy as first last old
  current permanently forever test demo guest admin account and or auto advanced
  out up down over away left right above below before after against instead anyway twice half double none both each
  one two three four five six seven eight nine ten hundred thousand second third tomorrow yesterday soon offline
  전체 모두 모든 전부 일괄 다른 더 나중에 다시 임시 영구 테스트 계정 회원 비회원 관리자 및 후 자동 상세 고급`);

export const OPPOSITES = groups(`
  add delete, save delete, login logout, login register, next back, open close, view hide, start finish, start pause
  play pause, yes no, on off, in out, up down, left right, buy sell, upload download, import export, increase decrease
  deposit withdraw, expand collapse, min max, public private, ascending descending, undo redo, submit receive
  추가 삭제, 저장 삭제, 로그인 로그아웃, 로그인 가입, 다음 이전, 열기 닫기, 보기 숨기기, 시작 종료, 시작 정지, 예 아니오
  예 아니요, 구매 판매, 매수 매도, 입금 출금, 증가 감소, 확대 축소, 가입 탈퇴, 업로드 내려받기, 펼치기 접기, 전송 받기`);
