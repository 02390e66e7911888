import type { Widget } from './app.js';
import type { Box } from './layout.js';

/** One element of a page source. */
export interface Drawn {
  tag: string;
  attributes: Record<string, string | number | boolean | undefined>;
  children: Drawn[];
  /** Tells whether an element that was found earlier is still there. */
  key?: string;
  /** In points. */
  box?: Box;
  widget?: Widget;
}

export const elementsIn = (root: Drawn): Drawn[] => [root, ...root.children.flatMap(elementsIn)];

export function toXml({ tag, attributes, children }: Drawn): string {
  const escape = (value: unknown) => String(value).replace(/[&<>"\n\r\t]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const start = [tag, ...pairs.map(([name, value]) => `${name}="${escape(value)}"`)].join(' ');
  return children.length === 0 ? `<${start}/>` : `<${start}>\n${children.map(toXml).join('\n')}\n</${tag}>`;
}
