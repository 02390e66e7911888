import { KEY_FORMATS, mask, type Secret } from '../../config/secrets.js';
import { decodeText } from '../../config/text.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import type { Finding } from '../findings.js';
import { fault, lineCounter } from './fault.js';
import type { PageFiles } from './page.js';

/** Every file is searched, pictures too. A finding names the secret and never shows it. */
export function findSecretsIn(file: string, bytes: Buffer, secrets: readonly Secret[]): Finding[] {
  const text = decodeText(bytes);
  const hits = [
    ...secrets.map(({ name, value }) => ({
      what: say.lint.variable(name),
      at: file.includes(value) ? 0 : text.indexOf(value),
    })),
    ...Object.entries(KEY_FORMATS).map(([kind, format]) => ({
      what: say.lint.keyOfKind(kind),
      at: file.search(format) >= 0 ? 0 : text.search(format),
    })),
  ];
  const byLine = new Map<number, Text>();
  for (const { what, at } of hits.filter((hit) => hit.at >= 0).reverse()) byLine.set(lineCounter(text)(at), what);
  return [...byLine].map(([line, what]) => fault('secret', say.lint.secret(what), { file, line }));
}

/** A copy that is fit to keep in logs/. Files without a secret keep their bytes. */
export function withoutSecrets(files: PageFiles, secrets: readonly Secret[]): PageFiles {
  return new Map(
    [...files].map(([path, bytes]) => {
      const isClean = findSecretsIn(path, bytes, secrets).length === 0;
      return [mask(path, secrets), isClean ? bytes : Buffer.from(mask(decodeText(bytes), secrets))];
    }),
  );
}
