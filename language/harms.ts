// The words by which a control or a request is known to do what cannot be taken back. They err on the safe side.

export type Harm = 'logs out' | 'pays' | 'deletes' | 'sends';

type Words = Record<Harm, RegExp>;

/** What a control says. English and Korean are thorough, and other languages have the commonest verbs. */
const SAID: Words = {
  'logs out':
    /\b((log|sign) ?(me )?(out|off)|end (\w+ )?sessions?|switch (user|account)|disconnect|abmelden|cerrar sesión|(se )?déconne\w+|sair)\b|로그 ?아웃|ログアウト|退出登录|登出|выйти/,
  pays: /\b(pay|buy|purchase|check ?out|order (now|again)|(place|confirm|submit|complete|make) (\w+ )?(order|payment|purchase|booking|reservation)|book now|subscribe|upgrade|renew|donate|bid|charge|refund|transfer|withdraw|deposit|top up|(be)?zahlen|kaufen|bestellen|payer|acheter|pagar|comprar)\b|결제(?! ?내역)|구매(?! ?내역)|주문(?! ?(내역|목록|조회))|예약하기|구독|송금|이체|충전|출금|환불|후원|기부|支払|購入|注文する|支付|购买|付款|оплатить|купить/,
  deletes:
    /\b(delete|del|remove|erase|destroy|wipe|purge|trash|archive|revoke|deactivate|terminate|unsubscribe|uninstall|ban|kick|(clear|reset|empty) (\w+ )?(all|everything|data|database|history|account|cart|basket|list|completed|logs?|bin)|(cancel|close|leave) (\w+ )?(account|subscription|order|booking|reservation|plan|membership|team|group|workspace)|löschen|entfernen|supprimer|eliminar|borrar|excluir)\b|삭제|제거|지우|비우기|탈퇴|해지|폐기|(주문|예약|구독) ?취소|(전체|데이터) ?초기화|削除|删除|刪除|удалить|🗑/u,
  sends:
    /\b((re)?send|invite|share|publish|post|reply|forward|notify|broadcast|tweet|(add|leave|submit) (a )?(comment|review|feedback)|(reset|forgot) (\w+ )?password|e-?mail (\w+ )?(link|invoice|report|receipt|all)|(ab)?senden|envoyer|enviar)\b|보내|전송|발송|초대|공유|게시(?![판글물])|발행|답장|댓글 ?(달기|등록|작성)|送信|发送|отправить/,
};

/** What the markup calls a control that has only an icon. */
const DRAWN: Partial<Words> = { deletes: /\b(bin|garbage|rubbish)\b/, sends: /\b(paper ?(air)?plane|mail)\b/ };

/** In the address of any request. A noun is not here, as /payments only shows them. */
const VERBS: Words = {
  'logs out': /\b(log|sign) ?(out|off)\b/,
  pays: /\b(pay|buy|purchase|subscribe|donate|refund)\b/,
  deletes: /\b(delete|del|remove|erase|destroy|wipe|purge|revoke|deactivate|unsubscribe|cancel)\b/,
  sends: /\b((re)?send|invite|publish|notify|broadcast)\b/,
};

/** In the address of a write. */
const NOUNS: Partial<Words> = {
  pays: /\b(checkout|(payment|charge|order|purchase|subscription|transfer|refund|payout|donation|booking)s?)\b/,
  sends: /\b(contact|share|sms|(e?mail|message|invite|invitation|comment)s?|repl(y|ies))\b/,
};

/** It agrees to the question beside it. */
export const AGREES = /^\W*(ok(ay)?|yes|sure|confirm|continue|proceed|submit|i understand)\b|^(확인|예|네|계속|제출)/i;

/** A longer part of an address is a title, as in /blog/how-to-delete-a-branch. */
const MOST_WORDS = 3;
const LONGEST_BODY = 20_000;
/** The fields by which one address takes many commands, and the first field of a GraphQL mutation. */
const COMMANDS =
  /(?:^|[?&{,\s;])\\?"?(?:_?method|action|op|operation(?:Name)?|do|cmd|command|intent|event|type)\\?"?\s*[=:\s]\s*"?([\w./:-]{1,60})|\bmutation\b[^{]{0,500}\{(?:\s|\\n)*(\w+)|^\d*\["([\w:.-]{1,60})"/gi;

export function harmOfText(text: string): Harm | undefined {
  return harmIn(text.toLowerCase().replace(/[\s_-]+/g, ' '), SAID);
}

/** `names` are ids, classes and the like. */
export function harmOfIcon(names: string): Harm | undefined {
  return harmIn(wordsOf(names), SAID) ?? harmIn(wordsOf(names), DRAWN);
}

export function harmOfRequest(method: string, { pathname, search }: URL, body = ''): Harm | undefined {
  const isRead = /^(GET|HEAD|OPTIONS)$/i.test(method);
  if (/^DELETE$/i.test(method)) return 'deletes';
  // A flag with no value is a command, as in ?logout.
  const flags = search.match(/(?<=[?&])[\w-]+(?=$|&|=(1|true|\d+)(&|$))/g) ?? [];
  const parts = [...pathname.split('/').filter(Boolean).slice(-3), ...flags].map(wordsOf);
  const named = [...parts.filter((part) => part.split(' ').length <= MOST_WORDS), ...commandsIn(search)];
  const words = [...named, ...commandsIn(body)].join(' / ');
  return harmIn(words, VERBS) ?? (isRead ? undefined : harmIn(words, NOUNS));
}

/** Of a message on a WebSocket. */
export function harmOfMessage(message: string): Harm | undefined {
  const words = commandsIn(message).join(' / ');
  return harmIn(words, VERBS) ?? harmIn(words, NOUNS);
}

function commandsIn(text: string): string[] {
  return [...text.slice(0, LONGEST_BODY).matchAll(COMMANDS)].map((match) => wordsOf(match.slice(1).join('')));
}

/** `deleteItem`, `delete_item` and `delete-item.php` all begin with "delete item". */
function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim();
}

function harmIn(text: string, words: Partial<Words>): Harm | undefined {
  return (Object.keys(words) as Harm[]).find((harm) => words[harm]?.test(text));
}
