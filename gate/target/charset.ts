import sniffEncoding from 'html-encoding-sniffer';

/** As a browser finds it, by the byte order mark or a meta tag. GitHub Pages serves a page that says nothing as UTF-8. */
export function charsetOf(page: Uint8Array): string {
  return sniffEncoding(page, { defaultEncoding: 'UTF-8' });
}

export function decodePage(page: Uint8Array): string {
  return new TextDecoder(charsetOf(page)).decode(page);
}
