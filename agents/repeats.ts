// Whether a title is, to a visitor of the gallery, one that is there already.
import { distance } from 'fastest-levenshtein';

/** Words that make a sequel of a title, not a new one. */
const FILLERS = new Set(
  'a an the of my your and app new pro plus mini deluxe remix redux remastered ultimate super ii iii iv 앱 프로 플러스 미니'.split(
    ' ',
  ),
);
/** One letter in so many may differ. */
const LETTERS_PER_SLIP = 8;

interface Shape {
  title: string;
  words: string[];
  /** Its words run together, as they stand and sorted. */
  spellings: [string, string];
  numbers: string;
}

/** Gives the published title that a new one repeats, or nearly repeats. */
export function repeatFinder(published: readonly string[]): (title: string) => string | undefined {
  const shapes = published.map(shapeOf);
  return (title) => {
    const shape = shapeOf(title);
    return shapes.findLast((other) => isNear(shape, other))?.title;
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
  const words = (telling.length > 0 ? telling : all).map((word) => word.replace(/(?<=..[^s])s$/, ''));
  const bare = words.length > 0 ? words : [plain.trim()];
  return {
    title,
    words: bare,
    spellings: [bare.join(''), bare.toSorted().join('')],
    numbers: plain.match(/\d+/g)?.join() ?? '',
  };
}

function isNear(one: Shape, other: Shape): boolean {
  // "Maze 2" is a sequel to "Maze", but "Sudoku 4" and "Sudoku 9" are two games.
  if (one.numbers && other.numbers && one.numbers !== other.numbers) return false;
  const [shorter, longer] =
    one.words.length <= other.words.length ? [one.words, other.words] : [other.words, one.words];
  if (shorter.length >= 2 && longer.length - shorter.length <= 1 && shorter.every((word) => longer.includes(word)))
    return true;
  return ([0, 1] as const).some((way) => {
    const [a, b] = [one.spellings[way], other.spellings[way]];
    const slips = Math.floor(Math.min(a.length, b.length) / LETTERS_PER_SLIP);
    return Math.abs(a.length - b.length) <= slips && distance(a, b) <= slips;
  });
}
