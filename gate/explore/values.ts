// What an ordinary user would put into a field.
import { RANGE_END } from '../../language/forms.js';
import { KOREAN_MARKERS, LATIN_MARKERS } from '../record/markers.js';
import type { Field } from '../record/view.js';

export interface Value {
  value: string;
  /** Nothing told what the field wants. */
  guessed?: true;
  slowly?: true;
}

const BY_TYPE: Record<string, string[]> = {
  email: ['mina@example.com', 'joon@example.org'],
  url: ['https://example.com/marlow'],
  tel: ['010-1234-5678', '5551234567'],
  password: ['Str0ng!pass9'],
  time: ['14:30', '09:15'],
  color: ['#3366cc', '#cc3333'],
};

const BY_HINT: [RegExp, string[]][] = [
  [/e-?mail|이메일/i, BY_TYPE.email ?? []],
  [/\burl\b|website|\blink\b|https?:|endpoint/i, BY_TYPE.url ?? []],
  [/phone|\btel\b|전화/i, BY_TYPE.tel ?? []],
  [/card ?(number|no\b)|cc-number|카드 ?번호/i, ['4242 4242 4242 4242', '4242424242424242']],
  [/\bmm ?\/ ?yy\b|cc-exp/i, ['12/35']],
  [/\bcv[vc]\b|cc-csc/i, ['123']],
  [/json/i, ['{"name": "Maple", "count": 3}']],
  [/\bcsv\b/i, ['name,count\nMaple,3\nHarbor,5']],
  [/colou?r|\bhex\b/i, BY_TYPE.color ?? []],
  [/regex|pattern/i, ['[a-z]+', 'a']],
  [/\bzip\b|postal|우편/i, ['12345']],
  [/\byear\b|연도/i, ['2020', '1995']],
  [/numbers|array|values|comma.separated/i, ['5, 3, 8, 1']],
  [/expression|formula|equation|\bcode\b|\bscript/i, ['1 + 2']],
];

const SENTENCE = 'went down to the harbour at 7, and came back with bread, figs and a map of the coast.';

const NUMERIC =
  /\b(numeric|decimal|num|number|amount|price|cost|bill|total|qty|quantity|count|age|height|weight|width|size|rate|percent|score|guess|value|minutes?|seconds?|hours?|days?|budget|salary|distance|people)\b|금액|가격|수량|나이|숫자|몸무게|인원/i;
const WORDY =
  /name|title|note|task|todo|to-do|message|comment|search|filter|text|descri|item|word|label|tag|question|topic|habit|goal|memo|이름|제목|메모|할 ?일|내용|검색/i;

/** The value for a field's `round`th filling. `serial` keeps the words in different fields apart. */
export function valueFor(field: Field, round: number, serial: number, today: Date): Value {
  const fitting = fittingValues(field, today);
  const value = fitting[round % fitting.length];
  if (value !== undefined) return { value };

  const marker = LATIN_MARKERS[serial % LATIN_MARKERS.length] ?? '';
  if (/^(textarea|editable)$/.test(field.type) && round % 3 === 2)
    return { value: `${marker} ${SENTENCE}`.slice(0, field.maxLength), slowly: true, guessed: true };
  const hint = words(field.hint);
  const example = exampleIn(field.placeholder ?? '');
  // Of a field that says nothing, it is not known whether it takes words or numbers. It gets both in turn.
  const isWordy = WORDY.test(hint) || field.type === 'search';
  if (example && !isWordy && round % 3 === 0) return { value: example };
  if (!isWordy && round % 3 === 2) return { value: '12', guessed: true };
  const word = round % 3 === 1 ? KOREAN_MARKERS[serial % KOREAN_MARKERS.length] : `${marker}${round ? ' tree' : ''}`;
  const cut = (word ?? '').slice(0, field.maxLength);
  return isWordy ? { value: cut } : { value: cut, guessed: true };
}

function fittingValues(field: Field, today: Date): string[] {
  const { type, pattern, placeholder = '', options = [] } = field;
  if (type === 'number' || type === 'range') return numbersFor(field);
  if (/^(date|datetime-local|month|week)$/.test(type)) return datesFor(field, today);
  if (options.length > 0) return options;
  const hint = words(field.hint);
  if (type === 'time' && RANGE_END.test(hint)) return ['16:45'];
  const known = BY_TYPE[type] ?? BY_HINT.find(([wanted]) => wanted.test(hint))?.[1];
  if (pattern) {
    const candidates = [
      exampleIn(placeholder) ?? placeholder,
      ...(known ?? []),
      ...LATIN_MARKERS.slice(0, 2),
      ...Object.values(BY_TYPE).flat(),
      'Maple',
      'maple',
      '12',
      '1234',
      '12345',
    ];
    const matching = candidates.filter((candidate) => candidate && matches(pattern, candidate));
    if (matching.length > 0) return matching;
  }
  if (known) return [exampleIn(placeholder) ?? [], known].flat();
  const looksNumeric = [field.value, placeholder].some((text) => /^[$₩€]?-?\d[\d,.]*$/.test(text));
  return type === 'text' && (looksNumeric || (NUMERIC.test(hint) && !/name|title|descri/i.test(hint)))
    ? numbersFor(field)
    : [];
}

function numbersFor({ type, min, max, step, value, placeholder, maxLength }: Field): string[] {
  const [low, high] = [
    parse(min) ?? (type === 'range' ? 0 : undefined),
    parse(max) ?? (type === 'range' ? 100 : undefined),
  ];
  const unit = parse(step) ?? 1;
  const fit = (wanted: number): string => {
    const stepped = (low ?? 0) + Math.round((wanted - (low ?? 0)) / unit) * unit;
    return String(Number(Math.min(high ?? Infinity, Math.max(low ?? -Infinity, stepped)).toFixed(6)));
  };
  if (type === 'range') return [0.7, 0, 1].map((share) => fit((low ?? 0) + ((high ?? 100) - (low ?? 0)) * share));
  const usual = parse(value) || parse(/\d+(\.\d+)?/.exec(placeholder ?? '')?.[0]) || (maxLength === 1 ? 4 : 12);
  return [usual + unit, usual > 100 ? usual * 0.8 : 3, high !== undefined && high <= 1000 ? high : usual * 2]
    .map(fit)
    .map((text) => text.slice(0, maxLength));
}

function datesFor({ type, min, max, hint }: Field, today: Date): string[] {
  const offsets = /birth|dob|생년|생일/i.test(hint)
    ? [-11_000, -9000]
    : /start|from|시작/i.test(hint)
      ? [1, -30]
      : [7, -3];
  return offsets.map((days) => {
    const day = new Date(today.getTime() + days * 86_400_000).toISOString().slice(0, 10);
    const formats: Record<string, string> = {
      'datetime-local': `${day}T14:30`,
      month: day.slice(0, 7),
      week: `${day.slice(0, 4)}-W20`,
    };
    const value = formats[type] ?? day;
    return min && value < min ? min : max && value > max ? max : value;
  });
}

function exampleIn(placeholder: string): string | undefined {
  const example = /(?:\be\.g\b\.?|\bex[.:]|example[:,]|예[:)])[,:\s]*(.+)/i.exec(placeholder)?.[1];
  return (
    example
      ?.replace(/\.{3}|…|\)$/g, '')
      .split(/ or /)[0]
      ?.replace(/^["']|["']$/g, '')
      .trim() || undefined
  );
}

function matches(pattern: string, text: string): boolean {
  try {
    return new RegExp(`^(?:${pattern})$`, 'u').test(text);
  } catch {
    return false;
  }
}

/** Splits `billAmount` and `bill_amount` into words. */
function words(hint: string): string {
  return hint.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/_/g, ' ');
}

function parse(text: string | undefined): number | undefined {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}
