// A quarter of a second of sound.
import { riff } from './pictures.js';

const SAMPLES_A_SECOND = 8000;

export function wav(): Buffer {
  // PCM, one channel, one byte a sample.
  const format = Buffer.from([1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 8, 0]);
  for (const offset of [4, 8]) format.writeUInt32LE(SAMPLES_A_SECOND, offset);
  const tone = Array.from({ length: SAMPLES_A_SECOND / 4 }, (_, at) => 128 + Math.round(60 * Math.sin(at / 3)));
  return riff('WAVE', { 'fmt ': format, data: Buffer.from(tone) });
}

/** Ten silent frames, at 32 kbit/s and 48 kHz. */
export function mp3(): Buffer {
  const frame = Buffer.concat([Buffer.from([0xff, 0xfb, 0x14, 0xc0]), Buffer.alloc(92)]);
  return Buffer.concat(Array<Buffer>(10).fill(frame));
}
