// A constant or a locator, as the guard compares it.

/** An expression that can do nothing but give a value. */
export interface Value {
  /** With each constant in place of its name. */
  source: string;
  constant?: string | number | boolean | RegExp;
  fields?: Record<string, Value>;
  chain?: Chain;
}

export interface Link {
  method: string;
  args: Value[];
}

/** A locator with every variable, getter and helper resolved. */
export interface Chain {
  /** `page`, or the name of whatever else it starts from. */
  root: string;
  links: Link[];
}

export function sourceOf({ root, links }: Chain): string {
  return root + links.map(({ method, args }) => `.${method}(${args.map(({ source }) => source).join(', ')})`).join('');
}
