// Brings the many ways to write one step to a single form. Quoted values are never touched.

/** Straight quotes, and those that word processors and Korean keyboards put in their place. */
const QUOTED =
  /"((?:[^"\\]|\\.)*)"|[“”„]([^“”]*)[“”]|「([^」]*)」|(?<![\p{L}\d])(?:'((?:[^'\\]|\\.)*)'|‘([^’]*)’)(?![a-z])/gu;
const VALUE = '\uE000';

const NOUNS =
  '버튼|링크|탭|메뉴|항목|필드|입력란|입력창|입력 칸|칸|란|체크박스|옵션|목록|페이지|화면|주소|문구|메시지|텍스트|글자';
export const NOUN = `(?: ?(?:${NOUNS})| (?:button|link|tab|field|box|checkbox|option|list|menu|message))?`;

const afterValue = (particles: string) => new RegExp(`(${VALUE}${NOUN}) ?(?:${particles})(?= )`, 'g');

/** The plain present of a verb, and the other forms in which a step may end. */
const VERBS: Record<string, string> = {
  누른다: '누르면|누르고|누릅니다|눌렀을 때|눌렀다|눌러요',
  연다: '열면|열고|엽니다|열었을 때|열었다',
  고른다: '고르면|고르고|고릅니다',
  바꾼다: '바꾸면|바꾸고|바꿉니다',
  비운다: '비우면|비우고|비웁니다',
  채운다: '채우면|채우고|채웁니다',
  올린다: '올리면|올리고|올립니다',
  민다: '밀면|밀고|밉니다',
  숨긴다: '숨기면|숨기고|숨깁니다',
  내린다: '내리면|내리고|내립니다',
  기다린다: '기다리면|기다리고|기다립니다',
  닫는다: '닫으면|닫고|닫습니다',
  간다: '가면|가고|갑니다',
  본다: '보면|보고|봅니다|볼 수 있다',
  보인다: '보이고|보입니다|보여요|보여야 (?:한다|합니다)',
  나타난다: '나타나고|나타납니다|나타나야 (?:한다|합니다)',
  않는다: '않다|않고|않습니다|않아야 (?:한다|합니다)',
  있다: '있고|있습니다|있어야 (?:한다|합니다)',
  된다: '되고|됩니다|되어야 (?:한다|합니다)|돼야 (?:한다|합니다)',
  이다: '입니다|이고|(?:이어|여)야 (?:한다|합니다)',
  한다: '하면|하고|합니다|했을 때|했다|해요',
};

const REWRITES: [RegExp, string][] = [
  [/\s+/g, ' '],
  [/^ | ?[.:,]? ?$/g, ''],
  [/^i /, 'I '],
  [/^I (?:should not|shouldn['’]t|don['’]t|cannot|can['’]t|no longer) see/, 'I do not see'],
  [/^I (?:should|can|still) see/, 'I see'],
  [/ should be /, ' is '],
  [/ should not be /, ' is not '],
  [/ is unchecked/, ' is not checked'],
  [/ should (contain) /, ' contains '],
  [/ should have /, ' has '],
  [/\burl\b/, 'URL'],
  [/double (click|tap)/, 'double-$1'],
  [/더블 /, '더블'],
  [/long (?:press|tap)|press and hold/, 'long-press'],
  [/(?<=click|tap|long-press) on /, ' '],
  [/^(?:나는|내가|사용자[가는]) /, ''],
  [new RegExp(`${VALUE} ?이?라는 `), `${VALUE} `],
  [afterValue('을\\(를\\)|을/를|[을를]'), '$1를'],
  [afterValue('이\\(가\\)|이/가|[이가은는]'), '$1가'],
  [afterValue('\\(으\\)로|으?로'), '$1로'],
  [afterValue('이?라고'), '$1라고'],
  [afterValue('에'), '$1에'],
  ...Object.entries(VERBS).map(([plain, forms]): [RegExp, string] => [new RegExp(`(?:${forms})$`), plain]),
  [/ 안 보인다$/, ' 보이지 않는다'],
  [new RegExp(`${VALUE} ?이?다$`), `${VALUE}이다`],
];

/** With straight double quotes around each value, and nothing else changed. */
export function withPlainQuotes(step: string): string {
  return rewriteAroundValues(step, (frame) => frame.replace(/\s+/g, ' ').trim());
}

export function canonicalWording(step: string): string {
  return rewriteAroundValues(step, (frame) => REWRITES.reduce((text, [from, to]) => text.replace(from, to), frame));
}

/** The step with each value left out, for comparing two steps by their words. */
export function frameOf(step: string): string {
  return canonicalWording(step).replace(QUOTED, '""');
}

function rewriteAroundValues(step: string, rewrite: (frame: string) => string): string {
  const values: string[] = [];
  const frame = step.replaceAll(VALUE, '').replace(QUOTED, (whole, straight?: string) => {
    values.push(
      straight === undefined ? `"${whole.slice(1, -1).replace(/\\'/g, "'").replace(/["\\]/g, '\\$&')}"` : whole,
    );
    return VALUE;
  });
  return rewrite(frame).replaceAll(VALUE, () => values.shift() ?? '');
}
