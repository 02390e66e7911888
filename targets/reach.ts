// Whether an app is up.
import { once } from 'node:events';
import { connect } from 'node:net';
import { messageOf } from '../config/errors.js';

const LOCAL_PORT = /^(localhost|127\.0\.0\.1|\[::1\]):(\d+)$/i;

/** The status with which an address answers, or why it does not. */
export async function statusOf(address: string, signal: AbortSignal): Promise<number | string> {
  try {
    const response = await fetch(withoutLogin(address), {
      redirect: 'manual',
      headers: { accept: 'text/html' },
      signal,
    });
    await response.body?.cancel();
    return response.status;
  } catch (error) {
    const { cause } = error as { cause?: NodeJS.ErrnoException };
    return signal.aborted ? 'no answer' : (cause?.code ?? messageOf(cause ?? error));
  }
}

/** A proxy answers so while the app behind it is down. */
export function isAnswer(status: number | string): boolean {
  return typeof status === 'number' && ![502, 503, 504].includes(status);
}

export function withoutLogin(address: string): string {
  return Object.assign(new URL(address), { username: '', password: '' }).href;
}

/** Whether something listens on each of these hosts that is a port of this machine. */
export async function areLocalPortsOpen(hosts: readonly string[]): Promise<boolean> {
  const opened = hosts.map(async (entry) => {
    const [, host, port] = LOCAL_PORT.exec(entry) ?? [];
    if (!host || Number(port) > 65_535) return true;
    const socket = connect(Number(port), host.replace(/[[\]]/g, ''));
    return once(socket, 'connect')
      .then(
        () => true,
        () => false,
      )
      .finally(() => socket.destroy());
  });
  return (await Promise.all(opened)).every(Boolean);
}
