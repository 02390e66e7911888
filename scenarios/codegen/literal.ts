/** Source text for a value. Whatever the value holds, it stays a value. */
export function literal(value: string | number | readonly unknown[]): string {
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'string') return `[${value.map((item) => literal(item as string)).join(', ')}]`;
  const escaped = JSON.stringify(value)
    .slice(1, -1)
    .replace(
      /\\.|['\u2028\u2029]/g,
      (sign) => ({ '\\"': '"', "'": "\\'", '\u2028': '\\u2028', '\u2029': '\\u2029' })[sign] ?? sign,
    );
  return `'${escaped}'`;
}
