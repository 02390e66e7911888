// Reading a program that may print without end.
import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { parseJson } from '../config/json.js';
import { decodeText } from '../config/text.js';
import { say } from '../language/say.js';
import { UnusableAnswer } from './agent.js';

export const MAX_ANSWER_BYTES = 1_000_000;

/** Only the last part is held. */
export function keepTail(stream: Readable): () => { text: string; isWhole: boolean } {
  const chunks: Buffer[] = [];
  let held = 0;
  let isWhole = true;
  stream.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    for (held += chunk.length; held > MAX_ANSWER_BYTES; isWhole = false) held -= chunks.shift()?.length ?? 0;
  });
  return () => ({ text: decodeText(Buffer.concat(chunks)), isWhole });
}

/** Hands on each line that is JSON and no longer than an answer may be. */
export function readEvents(stream: Readable, onEvent: (event: unknown) => void, onError: (error: Error) => void): void {
  const decoder = new StringDecoder();
  let begun = '';
  function take(text: string): void {
    const lines = (begun + text).split('\n');
    begun = (lines.pop() ?? '').slice(0, MAX_ANSWER_BYTES + 1);
    try {
      for (const line of lines) if (line.length <= MAX_ANSWER_BYTES) onEvent(parseJson(line));
    } catch (error) {
      onError(error as Error);
    }
  }
  stream.on('data', (chunk: Buffer) => take(decoder.write(chunk))).on('end', () => take('\n'));
}

export function answerTooLong(): UnusableAnswer {
  return new UnusableAnswer(say.agents.answerTooLong(MAX_ANSWER_BYTES));
}
