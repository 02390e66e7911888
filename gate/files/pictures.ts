// Small pictures, each valid in its format.
import { PNG } from 'pngjs';

const [WIDTH, HEIGHT] = [160, 120];
const [RED, GREEN, BLUE] = [0x88, 0xaa, 0xcc];

export function png(): Buffer {
  const picture = new PNG({ width: WIDTH, height: HEIGHT });
  picture.data.fill(Buffer.from([RED, GREEN, BLUE, 0xff]));
  picture.data.fill(Buffer.from([BLUE, GREEN, RED, 0xff]), picture.data.length / 2);
  return PNG.sync.write(picture);
}

export function svg(): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}"><circle cx="80" cy="60" r="50" fill="#8ac"/></svg>\n`;
}

/** All grey: each block takes two bits, which say that it has no coefficients. */
export function jpeg(): Buffer {
  const segment = (marker: number, ...bytes: number[]): number[] => [0xff, marker, 0, bytes.length + 2, ...bytes];
  const oneCode = (table: number): number[] => segment(0xc4, table, 1, ...Array<number>(16).fill(0));
  return Buffer.from([
    ...[0xff, 0xd8],
    ...segment(0xe0, ...Buffer.from('JFIF\0'), 1, 1, 0, 0, 1, 0, 1, 0, 0),
    ...segment(0xdb, 0, ...Array<number>(64).fill(1)),
    ...segment(0xc0, 8, 0, HEIGHT, 0, WIDTH, 1, 1, 0x11, 0),
    ...[...oneCode(0x00), ...oneCode(0x10)],
    ...segment(0xda, 1, 1, 0, 0, 63, 0),
    ...Array<number>(((WIDTH * HEIGHT) / 64) * (2 / 8)).fill(0),
    ...[0xff, 0xd9],
  ]);
}

/** One pixel. */
export function gif(): Buffer {
  const screen = [1, 0, 1, 0, 0x80, 0, 0, RED, GREEN, BLUE, 0, 0, 0];
  return Buffer.from([...Buffer.from('GIF89a'), ...screen, 0x2c, 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0, 0x3b]);
}

/** Lossless and of one colour: each of its five codes has one symbol, so the pixels take no bits. */
export function webp(): Buffer {
  const codes = [GREEN, RED, BLUE, 0xff, 0].map((symbol) => [(symbol << 3) | 0b101, 11] as const);
  const fields = [[0x2f, 8], [WIDTH - 1, 14], [HEIGHT - 1, 14], [0, 7], ...codes] as const;
  const bits = fields.reduceRight((rest, [value, size]) => (rest << BigInt(size)) | BigInt(value), 0n);
  const bytes = Buffer.from(bits.toString(16).padStart(32, '0'), 'hex').reverse();
  return riff('WEBP', { VP8L: bytes });
}

/** The container of WebP and WAV. Each chunk must have an even length. */
export function riff(kind: string, chunks: Record<string, Buffer>): Buffer {
  const chunk = ([name, data]: [string, Buffer]): Buffer => {
    const head = Buffer.from(name.padEnd(8));
    head.writeUInt32LE(data.length, 4);
    return Buffer.concat([head, data]);
  };
  return chunk(['RIFF', Buffer.concat([Buffer.from(kind), ...Object.entries(chunks).map(chunk)])]);
}
