import { unescape } from 'node:querystring';
import { isHostAllowed } from '../../config/gate-settings.js';
import { cut } from '../../config/text.js';
import type { Text } from '../../language/text.js';
import type { Finding } from '../findings.js';
import { fault } from './fault.js';
import type { Reference } from './source.js';

/** Stands for wherever the page will be served. The .invalid domain never exists. */
const ORIGIN = 'https://page.invalid';
const FOLDER = '/this-page/';

export interface Folder {
  read(path: string): Buffer | undefined;
  /** The files that are known without being asked for. */
  paths: string[];
}

/** The file that a reference leads to, or what is wrong with it. Neither, for one that needs no check. */
export function follow(
  reference: Reference,
  folder: Folder,
  allowHosts: readonly string[],
): { path?: string; finding?: Finding } {
  const { kind } = reference;
  const shown = `"${cut(reference.url, 120)}"`;
  const url = resolve(reference);
  const missing = (why: Text) => ({
    finding: fault(
      'missing-asset',
      { en: `${shown} ${why.en}`, ko: `${shown}: ${why.ko}` },
      reference,
      kind === 'optional' ? 'warning' : 'error',
    ),
  });
  if (!url) return missing({ en: 'is not a valid address.', ko: '올바른 주소가 아닙니다.' });
  if (url.protocol === 'file:' || /^[a-z]:$/.test(url.protocol))
    return missing({
      en: 'is a file on one machine. Put it in the folder.',
      ko: '특정 컴퓨터에만 있는 파일입니다. 폴더에 넣으세요.',
    });
  if (!/^https?:$/.test(url.protocol) || /^[#?]|^%23/.test(reference.url)) return {};

  if (url.origin !== ORIGIN) {
    if (!['script', 'module', 'style'].includes(kind) || isHostAllowed(url, allowHosts)) return {};
    const message = {
      en: `${shown} comes from another host. Put the file in the folder, or add "${url.host}" to gate.allowHosts.`,
      ko: `${shown}: 다른 호스트에서 가져옵니다. 파일을 폴더에 넣거나 gate.allowHosts에 "${url.host}" 호스트를 추가하세요.`,
    };
    return { finding: fault('outside-host', message, reference) };
  }

  // An address from the root passes here. Whether it works depends on where the page is served, which qa knows.
  const isFromRoot = [reference.url, reference.base].some((address) => address?.startsWith('/'));
  if (!url.pathname.startsWith(FOLDER) && !isFromRoot)
    return kind === 'optional'
      ? {}
      : missing({ en: "lies outside the page's folder.", ko: '페이지의 폴더 밖에 있습니다.' });
  const wanted = unescape(url.pathname.slice(url.pathname.startsWith(FOLDER) ? FOLDER.length : 1));
  const path = [wanted, `${wanted}index.html`, `${wanted}/index.html`].find((candidate) => folder.read(candidate));
  if (path) return { path };
  const otherCase = folder.paths.find((known) => known.toLowerCase() === wanted.toLowerCase());
  return missing(
    otherCase
      ? {
          en: `is spelt "${otherCase}" in the folder, and web servers mind the case.`,
          ko: `폴더에 있는 이름은 "${otherCase}"입니다. 웹 서버는 대소문자를 구별합니다.`,
        }
      : {
          en: 'is not in the folder. Add it, or drop the reference.',
          ko: '폴더에 없습니다. 파일을 추가하거나 참조를 지우세요.',
        },
  );
}

function resolve({ url, file, base = '' }: Reference): URL | undefined {
  try {
    return new URL(url, new URL(base, ORIGIN + FOLDER + file.split('/').map(encodeURIComponent).join('/')));
  } catch {
    return undefined;
  }
}
