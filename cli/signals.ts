/** Aborts, with the signal's name as its reason, when the process is asked to stop. The same signal again ends it at once. */
export function whenAskedToStop(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    let first: number | undefined;
    process.on(name, () => {
      first ??= performance.now();
      // A shell, npm and systemd may each pass on the same signal within a moment.
      if (performance.now() - first > 1000) process.exit(4);
      controller.abort(name);
    });
  }
  return controller.signal;
}
