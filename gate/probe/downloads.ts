// Nothing is saved to disk. A download is noted as its control's effect, and its file is asked for to see that it is there.
import type { Download } from '../record/files.js';
import { NOT_A_COPY } from '../record/view.js';
import { tellOfFiles } from './choosers.js';
import { noteEffect, noteOutput } from './journal.js';
import { around, type Realm } from './patch.js';
import { track } from './pending.js';

/** Addresses that are surely no pages. */
export const FILE_PATH =
  /\.(pdf|[ct]sv|json|xml|txt|md|ics|vcf|docx?|xlsx?|pptx?|hwpx?|epub|zip|gz|png|jpe?g|gif|webp|svg|mp[34]|wav)$/i;

const LONGEST_SLIP = 40;
const MOST_COMPARED_BYTES = 200_000;
const ask = window.fetch.bind(window);

/** Null once the page has revoked the address. */
const blobs = new Map<string, Blob | null>();

export function trackBlobs(realm: Realm): void {
  around(realm.URL, 'createObjectURL', (proceed, [blob]) => {
    const address = proceed() as string;
    blobs.set(address, blob as Blob);
    return address;
  });
  around(realm.URL, 'revokeObjectURL', (proceed, [address]) => {
    if (blobs.has(address as string)) blobs.set(address as string, null);
    return proceed();
  });
}

/** `wanted` is the name that the link gives the file, if any. */
export function noteDownload(address: string, wanted: string): void {
  noteEffect('download');
  if (!URL.canParse(address)) return;
  const { protocol, origin, pathname } = new URL(address);
  const isServed = protocol.startsWith('http');
  // The page's own address is a link's placeholder, until there is something to save.
  if (isServed && (origin !== location.origin || address.split('#')[0] === location.href.split('#')[0])) return;
  const name = wanted || (isServed && pathname.split('/').at(-1)) || 'download';
  if (protocol !== 'blob:') noteOutput(address);
  const checking = isServed ? failureOfServed(address, name) : failureOfBlob(blobs.get(address));
  void track(
    checking.then((failure) => tellOfFiles({ download: { name, url: isServed ? address : undefined, failure } })),
  );
}

async function failureOfServed(address: string, name: string): Promise<Download['failure']> {
  // A redirect may lead to another host. A request that gets no answer is in the step's requests.
  const response = await ask(address, { redirect: 'manual' }).catch(() => undefined);
  response?.body?.cancel().catch(() => undefined);
  if (!response?.status) return undefined;
  if (response.status >= 400) return `HTTP ${response.status}`;
  // A single-page app's server answers every address with the app.
  const isPage =
    response.headers.get('content-type')?.includes('text/html') && !response.headers.has('content-disposition');
  return isPage && FILE_PATH.test(name) && !/\.(txt|md|xls|doc)$/i.test(name) ? 'page' : undefined;
}

async function failureOfBlob(blob: Blob | null | undefined): Promise<Download['failure']> {
  if (blob === null) return 'revoked';
  if (!blob) return undefined;
  const text = await blob.slice(0, MOST_COMPARED_BYTES).text();
  noteOutput(`${blob.type} ${blob.size} ${text}`);
  return blob.size <= LONGEST_SLIP && NOT_A_COPY.test(text) ? 'slip' : undefined;
}
