/** A lead with a true citation of the first place at which the quote stands. */
export function cite(what, file, source, quote) {
  if (!source.includes(quote)) throw new Error(`${file} does not hold ${quote}`);
  return { what, file, line: source.slice(0, source.indexOf(quote)).split('\n').length, quote };
}
