// Which files a chooser gets: those of the user's own that suit it, or else made-up ones.
import { extname } from 'node:path';
import mime from 'mime';
import type { Chooser, FileContent } from '../record/files.js';
import { docx, pdf, SENTENCE, TABLE, xlsx, zip } from './documents.js';
import { gif, jpeg, png, svg, webp } from './pictures.js';
import { mp3, wav } from './sounds.js';

const table = (separator: string): string => TABLE.map((row) => `${row.join(separator)}\n`).join('');
const text = (): string => `${SENTENCE}\n`;
const yaml = (): string => 'name: Maple\ncount: 3\n';

/** By extension. Of those that a wildcard covers, the first is the most usual. */
const FORMATS: Record<string, () => Buffer | string> = {
  txt: text,
  csv: () => table(','),
  tsv: () => table('\t'),
  json: () => JSON.stringify(TABLE.slice(1).map(([name, count]) => ({ name, count: Number(count) }))),
  md: () => `# Sample\n\n${text()}`,
  log: text,
  html: () => `<!doctype html><title>Sample</title><p>${SENTENCE}</p>\n`,
  xml: () => `<?xml version="1.0"?>\n<note>${SENTENCE}</note>\n`,
  ...{ yaml, yml: yaml },
  ...{ png, jpg: jpeg, jpeg, webp, gif, svg, wav, mp3, pdf, docx, xlsx },
  zip: () => zip({ 'sample.txt': text() }),
};

/** Other names that pages use for a type. */
const ALIASES: Record<string, string> = {
  'image/jpg': 'image/jpeg',
  'audio/mp3': 'audio/mpeg',
  'audio/x-wav': 'audio/wav',
  'application/csv': 'text/csv',
  'text/json': 'application/json',
  'text/xml': 'application/xml',
  'application/x-zip-compressed': 'application/zip',
};

/** Empty if nothing suits. */
export function filesFor<Own extends FileContent>(
  { accept, multiple }: Chooser,
  own: readonly Own[],
): (Own | FileContent)[] {
  const wishes = wishesIn(accept);
  const suiting = own.filter(({ name }) => wishes.some((wish) => suits(name, wish)));
  if (suiting.length > 0) return multiple ? suiting : suiting.slice(0, 1);
  const [format] = wishes.flatMap((wish) => Object.entries(FORMATS).filter(([one]) => suits(`sample.${one}`, wish)));
  if (!format) return [];
  const [extension, make] = format;
  const base64 = Buffer.from(make()).toString('base64');
  const names = (multiple ? ['sample', 'second'] : ['sample']).map((stem) => `${stem}.${extension}`);
  return names.map((name) => ({ name, type: typeOf(name), base64 }));
}

export function typeOf(name: string): string {
  return mime.getType(extname(name)) ?? 'application/octet-stream';
}

/** A browser passes over what is neither an extension nor a type, and with nothing left takes any file. */
function wishesIn(accept: string): string[] {
  const wishes = accept
    .toLowerCase()
    .split(',')
    .map((wish) => wish.replace(/;.*/s, '').trim())
    .filter((wish) => /^\.\S+$|^[^\s/]+\/[^\s/]+$/.test(wish));
  return wishes.length > 0 ? wishes.map((wish) => ALIASES[wish] ?? wish) : ['*/*'];
}

function suits(name: string, wish: string): boolean {
  if (wish.startsWith('.')) return name.toLowerCase().endsWith(wish);
  return wish === '*/*' || wish === typeOf(name) || wish === typeOf(name).replace(/\/.*/, '/*');
}
