import { z } from 'zod';
import { cut, escapeHtml, oneLine } from '../config/text.js';

const line = z.object({ text: z.string(), style: z.enum(['b', 'code']).optional() });

/** Plain text throughout. Markup is added only when it is sent. */
export const messageSchema = z.object({
  headline: z.string(),
  /** Cut to fit. */
  body: z.array(line),
  /** What must survive the cut: where the log is, which days were missed. */
  footer: z.array(line),
  photo: z.string().optional(),
});

export type Message = z.infer<typeof messageSchema>;
export type Line = z.infer<typeof line>;

export const TEXT_LIMIT = 4096;
export const CAPTION_LIMIT = 1024;

export function asText(message: Message, limit = TEXT_LIMIT): string {
  return fit(message, limit)
    .map(({ text }) => text)
    .join('\n');
}

/** Telegram counts characters after parsing, so the text is cut first and escaped second. */
export function asHtml(message: Message, limit: number): string {
  return fit(message, limit)
    .map(({ text, style }) => (style ? `<${style}>${escapeHtml(text)}</${style}>` : escapeHtml(text)))
    .join('\n');
}

function fit({ headline, body, footer }: Message, limit: number): Line[] {
  let room = limit + 1;
  function take(lines: Line[]): Line[] {
    return lines.flatMap((whole) => {
      const text = cut(oneLine(whole.text), room - 1);
      if (text) room -= text.length + 1;
      return text ? { ...whole, text } : [];
    });
  }
  const first = take([{ text: headline }]);
  const last = take(footer);
  return [...first, ...take(body), ...last];
}
