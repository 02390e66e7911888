import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

/**
 * A proxy that hangs up on everyone. The browser sends it whatever is not allowed.
 * Unlike request interception, that also stops WebSockets, workers, redirects and preconnects.
 */
export async function openDeadEnd(): Promise<{ url: string; close: () => void }> {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => void server.close() };
}
