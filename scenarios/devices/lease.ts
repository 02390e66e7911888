// A session as its borrower sees it. The keys stay with the broker.
import { connect } from 'node:net';
import type { Client } from 'webdriver';
import { say } from '../../language/say.js';
import type { Session } from '../webdriver/session.js';
import { listen, send, type Fault, type BrokerAddress, type Reply, type Request } from './wire.js';

export interface Lease {
  /** Absent if none could be opened. */
  session?: Session;
  /** Resolves once the session is closed, to what went wrong with its server. */
  release(): Promise<Fault | undefined>;
}

/** Waits for a free device of the group. */
export async function lease({ port, token }: BrokerAddress, group: string): Promise<Lease> {
  const socket = connect(port, '127.0.0.1');
  const waiting = new Map<number, (reply: Reply) => void>();
  let [lastId, isReleased] = [0, false];
  listen<Reply>(socket, ({ id, ...reply }) => (waiting.get(id)?.(reply), waiting.delete(id)));
  socket.once('close', () => waiting.forEach((resolve) => resolve({ fault: say.devices.brokerGone })));
  const ask = (request: Request) =>
    new Promise<Reply>((resolve) => {
      if (isReleased || !socket.writable) return resolve({ fault: say.devices.brokerGone });
      waiting.set(++lastId, resolve);
      send(socket, { id: lastId, ...request });
    });

  async function run(command: string, args: unknown[]): Promise<unknown> {
    const { value, error, fault } = await ask({ do: 'run', command, args: { ...args, length: args.length } });
    const refusal = error ?? (fault && { name: 'invalid session id', message: fault.message.en });
    if (refusal) throw Object.assign(new Error(refusal.message), { name: refusal.name });
    return value;
  }
  // Without "then", or to await the client would send a command.
  const client = new Proxy({} as Client, {
    get: (_, name) =>
      typeof name === 'string' && name !== 'then' ? (...args: unknown[]) => run(name, args) : undefined,
  });

  const { session, fault } = await ask({ do: 'lease', token, group });
  return {
    session: session && { ...session, client },
    async release() {
      const releasing = session ? ask({ do: 'release' }) : { fault };
      isReleased = true;
      const reply = await releasing;
      socket.destroy();
      return reply.fault;
    },
  };
}
