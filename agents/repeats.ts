// Whether a title is, to a visitor of the gallery, one that is there already.
import { distance } from 'fastest-levenshtein';

/** Words that make a sequel of a title, not a new one. */
const FILLERS = new Set(
  'a an the of my your and app game edition new pro plus mini deluxe remix redux remastered ultimate super ii iii iv 앱 게임 프로 플러스 미니'.split(
    ' ',
  ),
);
/** "Tracking" and "Tracker" are one word, and so are "연습", "연습기" and "연습의". */
const ENDING = /(?<=[a-z]{3})(ing|er)$|(?<=[가-힣]{2})[의기장들]$/;
const SUBTITLE = /\s*[:(]\s*|\s+[-–—]\s+/;
/** One letter in so many may differ. */
const LETTERS_PER_SLIP = 8;

interface Shape {
  title: string;
  stems: string[];
  /** Run together: its words, their stems, and its words in sorted order. */
  spellings: [string, string, string];
  numbers: string;
}

/** Gives the published title that a new one repeats, or nearly repeats. */
export function repeatFinder(published: readonly string[]): (title: string) => string | undefined {
  const shapes = published.map(shapeOf);
  return (title) => {
    const [whole, head] = [shapeOf(title), shapeOf(title.split(SUBTITLE)[0] || title)];
    return shapes.findLast((other) => isNear(whole, other) || isSame(head, other))?.title;
  };
}

function shapeOf(title: string): Shape {
  // Decomposed, so that an accent drops out and Korean is compared letter by letter.
  const plain = title
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f'’]|\bv(?=\d)/g, '');
  const all = plain.match(/[\p{L}\p{M}]+/gu) ?? [];
  const telling = all.filter((word) => !FILLERS.has(word.normalize('NFC')));
  const numbers = plain.match(/\d+/g)?.join() ?? '';
  // "2048" has only its number, and "The Game" only fillers.
  const fallback = numbers || all.join('') || plain.trim();
  const words = telling.length > 0 ? telling.map((word) => word.replace(/(?<=..[^s])s$/, '')) : [fallback];
  const stems = words.map((word) => word.normalize('NFC').replace(ENDING, '').normalize('NFD'));
  return {
    title,
    stems,
    spellings: [words.join(''), stems.join(''), words.toSorted().join('')],
    numbers,
  };
}

function isSame(one: Shape, other: Shape): boolean {
  return one.numbers === other.numbers && one.spellings[0] === other.spellings[0];
}

function isNear(one: Shape, other: Shape): boolean {
  // "Maze 2" is a sequel to "Maze", but "Sudoku 4" and "Sudoku 9" are two games.
  if (one.numbers && other.numbers && one.numbers !== other.numbers) return false;
  const [shorter, longer] =
    one.stems.length <= other.stems.length ? [one.stems, other.stems] : [other.stems, one.stems];
  if (shorter.length >= 2 && longer.length - shorter.length <= 1 && shorter.every((word) => longer.includes(word)))
    return true;
  return ([0, 1, 2] as const).some((way) => {
    const [a, b] = [one.spellings[way], other.spellings[way]];
    const slips = Math.floor(Math.min(a.length, b.length) / LETTERS_PER_SLIP);
    return Math.abs(a.length - b.length) <= slips && distance(a, b) <= slips;
  });
}
