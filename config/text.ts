/** Text as editors save it: UTF-8, or UTF-16 when a byte order mark says so. With `fatal`, anything else throws. */
export function decodeText(bytes: Uint8Array, { fatal = false } = {}): string {
  return new TextDecoder(encodingOf(bytes), { fatal }).decode(bytes);
}

export function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  return mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
}

/** The text in the encoding of the file that begins with `start`. It adds no byte order mark. */
export function encodeLike(start: Uint8Array, text: string): Buffer {
  const encoding = encodingOf(start);
  if (encoding === 'utf-8') return Buffer.from(text);
  return encoding === 'utf-16le' ? Buffer.from(text, 'utf16le') : Buffer.from(text, 'utf16le').swap16();
}

/** At most `limit` UTF-16 units, and never half an emoji. */
export function cut(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return limit < 1 ? '' : `${text.slice(0, limit - 1).replace(/\p{Surrogate}$/u, '')}…`;
}

/** Drops what could break a line, move a terminal's cursor or turn the text around. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Surrogate}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
}

/** What a program said last, which is where it says why it failed. */
export function lastWords(output: string, limit = 400): string {
  const text = oneLine(output.slice(-4 * limit));
  return text.length <= limit ? text : `…${oneLine(text.slice(1 - limit))}`;
}

export function escapeHtml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');
}
