// What the page is still busy with.

const LONGEST_TIMER_MS = 1500;

let timersDue = 0;
let requests = 0;

/** Milliseconds until the short timers that are now set have run. */
export const timersLeft = (): number => Math.max(0, timersDue - performance.now());

export const requestsUnderWay = (): number => requests;

/** For a driver that cannot watch the network from outside. */
export function followRequests(): void {
  const end = () => void requests--;
  window.fetch = new Proxy(Reflect.get(window, 'fetch'), {
    apply(original, self, args: unknown[]): unknown {
      requests++;
      return (Reflect.apply(original, self, args) as Promise<Response>).finally(end);
    },
  });
  XMLHttpRequest.prototype.send = new Proxy(Reflect.get(XMLHttpRequest.prototype, 'send'), {
    apply(original, request: XMLHttpRequest, args: unknown[]): unknown {
      requests++;
      request.addEventListener('loadend', end, { once: true });
      return Reflect.apply(original, request, args);
    },
  });
}

window.setTimeout = new Proxy(window.setTimeout.bind(window), {
  apply(original, self, args: unknown[]): unknown {
    const delay = Number(args[1] ?? 0);
    if (delay <= LONGEST_TIMER_MS) timersDue = Math.max(timersDue, performance.now() + delay);
    return Reflect.apply(original, self, args);
  },
});
