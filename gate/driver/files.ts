// Answers a page's file choosers, and writes its uploads and downloads into the step that is under way.
import type { CDPSession, Page, Request } from 'playwright';
import { filesFor } from '../files/offer.js';
import { readUploads } from '../files/uploads.js';
import { FILES_BINDING, type Chooser, type Download, type FileEvent } from '../record/files.js';
import type { Step } from '../record/trail.js';
import type { ProbeClient } from './probe-client.js';

const MOST_DOWNLOADS = 10;

interface Tab {
  page: Page;
  cdp: CDPSession;
  probe: ProbeClient;
}

const underWay = new WeakMap<Tab, Step>();

/** Without a step, the page is being opened. */
export function noteFilesIn(tab: Tab, step?: Step): void {
  if (step) underWay.set(tab, step);
  else underWay.delete(tab);
}

export async function watchFiles(tab: Tab, paths?: readonly string[]): Promise<void> {
  const uploads = readUploads(paths);
  // The page may be gone by the time that it is answered.
  const ignore = (): void => undefined;
  const choose = (chooser: Chooser): void => {
    const step = underWay.get(tab);
    const files = step && mayChoose(step) ? filesFor(chooser, uploads) : [];
    if (step && files.length > 0)
      step.files = files.map((file) => ('path' in file ? { name: file.name, path: file.path } : file));
    tab.probe.call('deliverFiles', files).catch(ignore);
  };
  const noteDownload = (download: Download): void => {
    const step = underWay.get(tab);
    if (step) step.downloads = [...(step.downloads ?? []), download].slice(0, MOST_DOWNLOADS);
  };
  tab.cdp.on('Runtime.bindingCalled', ({ name, payload }) => {
    if (name !== FILES_BINDING) return;
    const event = JSON.parse(payload) as FileEvent;
    if ('chooser' in event) choose(event.chooser);
    else noteDownload(event.download);
  });

  // Only the server knows that an address is a file. The browser then gives up going there, and the page stays.
  const answered = new WeakMap<Request, string | undefined>();
  tab.page.on('response', (response) => {
    const { 'content-disposition': disposition, 'content-type': type = '' } = response.headers();
    const isFile = /^attachment/i.test(disposition ?? '') || !/html|^$/.test(type);
    if (response.request().isNavigationRequest() && response.status() === 200 && isFile)
      answered.set(response.request(), disposition);
  });
  tab.page.on('requestfailed', (request) => {
    if (!answered.has(request)) return;
    const url = request.url();
    const name = /filename="?([^";]+)/i.exec(answered.get(request) ?? '')?.[1] ?? new URL(url).pathname;
    noteDownload({ name, url });
    tab.probe.call('noteEffect', 'download').catch(ignore);
  });
  await tab.cdp.send('Runtime.addBinding', { name: FILES_BINDING });
}

/** A chooser keeps its user from the page, so a hasty second click never opens another. */
function mayChoose({ action, files }: Step): boolean {
  return !files && !action.again && (action.kind === 'click' || action.kind === 'press');
}
