import { encodingOf } from '../config/text.js';
import { splitLines, type StoredLine } from '../store/lines.js';

/**
 * Their list, with the lines that ours added and without those that it removed. No line has to be readable.
 * Undefined if a side is UTF-16, whose lines cannot stand beside the other's.
 */
export function mergeCatalogs(base: Buffer, ours: Buffer, theirs: Buffer): Buffer | undefined {
  if ([base, ours, theirs].some((file) => encodingOf(file) !== 'utf-8')) return undefined;
  // latin1 keeps every byte apart.
  const keyOf = ({ bytes }: StoredLine) => bytes.toString('latin1').replace(/\r?\n$/, '');
  const keysOf = (file: Buffer) => new Set(splitLines(file).lines.map(keyOf));
  const [inBase, inOurs, inTheirs] = [keysOf(base), keysOf(ours), keysOf(theirs)];
  const { mark, lines } = splitLines(theirs);
  const merged = [
    ...lines.filter((line) => inOurs.has(keyOf(line)) || !inBase.has(keyOf(line))),
    ...splitLines(ours).lines.filter((line) => !inBase.has(keyOf(line)) && !inTheirs.has(keyOf(line))),
  ];
  const ended = ({ bytes }: StoredLine) => (bytes.at(-1) === 0x0a ? [bytes] : [bytes, Buffer.from('\n')]);
  return Buffer.concat([mark, ...merged.flatMap(ended)]);
}
