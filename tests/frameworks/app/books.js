// What the four versions share, since no framework has a say in it.
const KEY = 'reading-list';

export const TOAST_MS = 2000;

export function loadBooks() {
  return JSON.parse(localStorage.getItem(KEY)) ?? [{ title: 'Middlemarch', read: false }];
}

export async function saveBooks(books) {
  const kept = BUG === 'lost-ticks' ? books.map((book) => ({ ...book, read: false })) : books;
  localStorage.setItem(KEY, JSON.stringify(kept));
}

export function countUnread(books) {
  const read = books.filter((book) => book.read);
  return books.length - (BUG === 'nan' && read.length > 0 ? read.size : read.length);
}

/** Resolves to the words of the toast. */
export function copyBooks(books) {
  const titles = BUG === 'throws' ? books.items.map(({ title }) => title) : books.map(({ title }) => title);
  return navigator.clipboard.writeText(titles.join('\n')).then(
    () => 'Copied',
    () => 'Could not copy',
  );
}
