import { KEY_FORMATS, mask, type Secret } from '../../config/secrets.js';
import { decodeText } from '../../config/text.js';
import type { Finding } from '../findings.js';
import { fault, lineCounter } from './fault.js';
import type { PageFiles } from './page.js';

/** Every file is searched, pictures too. A finding names the secret and never shows it. */
export function findSecretsIn(file: string, bytes: Buffer, secrets: readonly Secret[]): Finding[] {
  const text = decodeText(bytes);
  const hits = [
    ...secrets.map(({ name, value }) => ({
      what: `the value of ${name}`,
      at: file.includes(value) ? 0 : text.indexOf(value),
    })),
    ...Object.entries(KEY_FORMATS).map(([what, format]) => ({
      what,
      at: file.search(format) >= 0 ? 0 : text.search(format),
    })),
  ];
  const byLine = new Map<number, string>();
  for (const { what, at } of hits.filter((hit) => hit.at >= 0).reverse()) byLine.set(lineCounter(text)(at), what);
  return [...byLine].map(([line, what]) =>
    fault(
      'secret',
      {
        en: `The file holds ${what}. Remove it, and replace the key if it is real.`,
        ko: `파일에 비밀 값이 들어 있습니다 (${what.replace(/^(the value of|an?) /, '')}). 지우고, 실제 키라면 새로 발급하세요.`,
      },
      { file, line },
    ),
  );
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
