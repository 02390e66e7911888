/** For what is asked many times of one finished record. */
export function once<Record extends object, Value>(compute: (record: Record) => Value): (record: Record) => Value {
  const known = new WeakMap<Record, Value>();
  return (record) => {
    if (!known.has(record)) known.set(record, compute(record));
    return known.get(record) as Value;
  };
}
