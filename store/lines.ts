// Files of lines that a person may have edited. They are handled as bytes, since decoding would damage what is not text.
import { isUtf8 } from 'node:buffer';
import { decodeText, encodeLike, encodingOf } from '../config/text.js';

export interface StoredLine {
  /** With its line break. */
  bytes: Buffer;
  /** Without it. */
  text: string;
  /** False for a line in a legacy encoding, whose `text` is garbled. */
  isText: boolean;
}

/** The byte order mark and the lines, which add up to the file. */
export function splitLines(file: Buffer): { mark: Buffer; lines: StoredLine[] } {
  const [bom, lineFeed] = [encodeLike(file, '\uFEFF'), encodeLike(file, '\n')];
  const mark = file.subarray(0, file.subarray(0, bom.length).equals(bom) ? bom.length : 0);
  const isWide = encodingOf(file) !== 'utf-8';
  const lines: StoredLine[] = [];
  for (let start = mark.length; start < file.length;) {
    let at = file.indexOf(lineFeed, start);
    // In UTF-16, the halves of two characters can look like a line feed.
    while (isWide && at % 2 === 1) at = file.indexOf(lineFeed, at + 1);
    const bytes = file.subarray(start, at < 0 ? file.length : at + lineFeed.length);
    const text = isWide ? decodeText(Buffer.concat([mark, bytes])) : bytes.toString();
    lines.push({ bytes, text: text.replace(/\r?\n$/, ''), isText: isWide || isUtf8(bytes) });
    start += bytes.length;
  }
  return { mark, lines };
}

/**
 * The bytes that add a line to a file, in that file's encoding and with its kind of line break.
 * They start on a fresh line, so that a torn last line costs only itself. Of the file, only its two ends are needed.
 */
export function lineToAppend(start: Buffer, end: Buffer, size: number, line: string): Buffer {
  const padding = Buffer.alloc(encodingOf(start) === 'utf-8' ? 0 : size % 2);
  const endsWith = (text: string) => end.subarray(-encodeLike(start, text).length).equals(encodeLike(start, text));
  const isFresh = size === 0 || (padding.length === 0 && endsWith('\n'));
  const text = `${isFresh ? '' : '\n'}${line}\n`;
  return Buffer.concat([padding, encodeLike(start, endsWith('\r\n') ? text.replaceAll('\n', '\r\n') : text)]);
}

export function withLine(file: Buffer, line: string): Buffer {
  return Buffer.concat([file, lineToAppend(file, file, file.length, line)]);
}

export function hasLine(file: Buffer, line: string): boolean {
  return splitLines(file).lines.some(({ text }) => text === line);
}

/** Without the last line that is exactly this one. */
export function withoutLine(file: Buffer, line: string): Buffer {
  const { mark, lines } = splitLines(file);
  const last = lines.findLast(({ text }) => text === line);
  return Buffer.concat([mark, ...lines.filter((other) => other !== last).map(({ bytes }) => bytes)]);
}
