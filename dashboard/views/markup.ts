// Whatever goes into a template is text, unless it is itself a template. So no view can forget to escape.
import { escapeHtml } from '../../config/text.js';

export class Markup {
  constructor(readonly html: string) {}
}

export type Content = Markup | string | number | false | null | undefined | Content[];

/** Attributes must have double quotes. */
export function markup(strings: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(strings.reduce((html, string, index) => html + htmlOf(contents[index - 1]) + string));
}

function htmlOf(content: Content): string {
  if (content instanceof Markup) return content.html;
  if (Array.isArray(content)) return content.map(htmlOf).join('');
  if (content === false || content == null) return '';
  // A terminal's colours mean nothing here, and the marks of direction could turn the text beside them around.
  // eslint-disable-next-line no-control-regex
  return escapeHtml(String(content).replace(/\x1b\[[\d;]*m|[\u202a-\u202e\u2066-\u2069]/g, ''));
}

/** For the dashboard's own words, in which backticks mark code. */
export function prose(text: string): Markup {
  return markup`${text.split('`').map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part))}`;
}
