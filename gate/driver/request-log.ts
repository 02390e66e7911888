import type { Page, Request } from 'playwright';
import { decodeText } from '../../config/text.js';
import { markersIn } from '../record/markers.js';
import { NO_ANSWER, type PageRequest } from '../record/trail.js';
import { Wakeable } from './wakeable.js';

/** How long a slow answer is waited for. A request that takes longer is not waited for again. */
const PATIENCE_MS = 15_000;
const QUICK_MS = 100;
const ENDLESS = /^(media|eventsource|websocket|ping|manifest|other)$/;
const MOST_DOCUMENTS = 300;
const LARGEST_DOCUMENT = 2_000_000;

export interface RequestPolicy {
  blockOf(url: string, request?: Request): PageRequest['blocked'];
  /** Takes the text of each document, script and data file. */
  documents: Map<string, string>;
}

/** Collects the page's requests as they end, and knows when none is under way. */
export class RequestLog {
  /** Pictures load in no time on the page's clock, so that a slow one does not make a step longer. */
  arePicturesInstant = false;
  private ended: PageRequest[] = [];
  private readonly underWay = new Set<Request>();
  private readonly longPolls = new Set<string>();
  /** Those of them that have never been answered at all. */
  private readonly silent = new Set<string>();
  private readonly answered = new WeakSet<Request>();
  private readonly waiting = new Wakeable();

  constructor(page: Page, policy: RequestPolicy) {
    const end = (request: Request, failure?: string): void => {
      if (!this.underWay.delete(request)) return;
      const [url, method] = [request.url(), request.method()];
      const blocked = failure === undefined ? undefined : policy.blockOf(url, request);
      // The page changed its mind, or moved on.
      const cancelled = failure === 'net::ERR_ABORTED' && !blocked;
      const carries = method === 'GET' ? undefined : markersIn(request.postData() ?? '');
      const idempotencyKey = request.headers()['idempotency-key'];
      const isQuick = (method !== 'GET' && !failure && answerMsOf(request) < QUICK_MS) || undefined;
      if (!cancelled && this.ended.length < 500)
        this.ended.push({
          url,
          method,
          type: request.resourceType(),
          failure,
          blocked,
          carries,
          idempotencyKey,
          isQuick,
        });
      if (this.underWay.size === 0) this.waiting.wake();
    };
    page.on('request', (request) => {
      if (this.longPolls.has(pathOf(request))) this.noteIfSilent(request);
      else if (request.url().startsWith('http')) this.underWay.add(request);
    });
    page.on('response', (response) => {
      const [request, url] = [response.request(), response.url()];
      this.answered.add(request);
      this.silent.delete(pathOf(request));
      if (response.status() >= 400) end(request, `HTTP ${response.status()}`);
      else if (ENDLESS.test(request.resourceType())) end(request);
      else if (
        /^(document|script|fetch|xhr)$/.test(request.resourceType()) &&
        !policy.documents.has(url) &&
        policy.documents.size < MOST_DOCUMENTS
      ) {
        const { 'content-type': type = '', 'content-length': length = '0' } = response.headers();
        if (!/^text\/(?!event)|json|javascript/.test(type) || Number(length) > LARGEST_DOCUMENT) return;
        response.body().then(
          (bytes) => policy.documents.set(url, decodeText(bytes)),
          () => undefined,
        );
      }
    });
    page.on('requestfinished', (request) => end(request));
    page.on('requestfailed', (request) => {
      const failure = request.failure()?.errorText ?? 'failed';
      // The browser calls a request off once its answer has no body, as with 204.
      end(request, failure === 'net::ERR_ABORTED' && this.answered.has(request) ? undefined : failure);
    });
    page.on('websocket', (socket) => {
      const blocked = policy.blockOf(socket.url());
      this.ended.push({ url: socket.url(), method: 'GET', type: 'websocket', failure: blocked && 'blocked', blocked });
    });
  }

  get busy(): boolean {
    return this.underWay.size > 0;
  }

  async untilIdle(): Promise<void> {
    if (!this.busy) return;
    await this.waiting.sleep(PATIENCE_MS);
    for (const request of this.underWay) {
      this.longPolls.add(pathOf(request));
      if (!this.answered.has(request)) this.silent.add(pathOf(request));
      this.noteIfSilent(request);
    }
    this.underWay.clear();
  }

  async untilInstantPicturesLoad(): Promise<void> {
    const isPicture = (request: Request): boolean => /^(image|font)$/.test(request.resourceType());
    if (this.arePicturesInstant && [...this.underWay].every(isPicture)) await this.untilIdle();
  }

  /** The requests of a document that is gone may never report their end. */
  forgetSubresources(): void {
    for (const request of this.underWay) if (!request.isNavigationRequest()) this.underWay.delete(request);
    if (!this.busy) this.waiting.wake();
  }

  take(): PageRequest[] {
    return this.ended.splice(0);
  }

  private noteIfSilent(request: Request): void {
    const [url, method, type] = [request.url(), request.method(), request.resourceType()];
    if (/fetch|xhr/.test(type) && this.silent.has(pathOf(request)))
      this.ended.push({ url, method, type, failure: NO_ANSWER });
  }
}

function answerMsOf(request: Request): number {
  const { requestStart, responseStart } = request.timing();
  return requestStart < 0 ? Infinity : responseStart - requestStart;
}

function pathOf(request: Request): string {
  return request.url().split('?')[0] ?? '';
}
