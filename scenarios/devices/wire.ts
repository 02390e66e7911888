// What passes between a worker and the broker of its session: JSON, one message a line, over loopback.
import type { Socket } from 'node:net';
import type { Text } from '../../language/text.js';
import type { Session } from '../webdriver/session.js';

export interface BrokerAddress {
  port: number;
  /** The page under test can reach loopback too. */
  token: string;
}

/** A fault of the server or the device, which is never the scenario's. */
export interface Fault {
  message: Text;
  remedy: Text;
}

export type Request =
  | { do: 'lease'; token: string; group: string }
  /** The arguments are by index, as a JSON array would turn `undefined` into `null`. */
  | { do: 'run'; command: string; args: ArrayLike<unknown> }
  | { do: 'release' };

export interface Reply {
  session?: Omit<Session, 'client'>;
  value?: unknown;
  error?: { name: string; message: string };
  fault?: Fault;
}

export type Numbered<Message> = Message & { id: number };

export function send(socket: Socket, message: Numbered<Request | Reply>): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** A line that cannot be read or handled ends the connection. */
export function listen<Message>(socket: Socket, hear: (message: Numbered<Message>) => void): void {
  let begun = '';
  socket.setNoDelay().setEncoding('utf8');
  // It closes after an error, which is all that either end needs to know.
  socket.on('error', () => undefined);
  socket.on('data', (chunk: string) => {
    const [first = '', ...more] = chunk.split('\n');
    const lines = [begun + first, ...more];
    begun = lines.pop() ?? '';
    try {
      for (const line of lines) hear(JSON.parse(line) as Numbered<Message>);
    } catch {
      socket.destroy();
    }
  });
}
