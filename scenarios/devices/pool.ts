// Lends each connection a new session on a free device. When the connection ends, for any reason, so does the session.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import pLimit, { type LimitFunction } from 'p-limit';
import { textOf, UserError, type Warn } from '../../config/errors.js';
import { maskAll } from '../../config/secrets.js';
import { say } from '../../language/say.js';
import type { Device } from './device.js';
import { RemoteSession } from './remote-session.js';
import type { Means } from './server.js';
import { listen, send, type Fault, type BrokerAddress, type Numbered, type Reply, type Request } from './wire.js';

export interface Orders extends Means {
  devices: Device[];
  /** The secret values that steps will type. */
  typed: string[];
}

export class Pool {
  /** For each group, an entry for each session that may still be opened. The one that has waited longest is first. */
  private readonly groups = new Map<string, { free: Device[]; inTurn: LimitFunction }>();
  private readonly token = randomBytes(16).toString('hex');
  private readonly server = createServer((socket) => this.accept(socket));
  private readonly sockets = new Set<Socket>();
  private readonly loans = new Set<Promise<void>>();
  private readonly opening: Device[] = [];
  /** After the first, no session is opened. */
  private fault?: Fault;

  constructor(
    private readonly orders: Orders,
    private readonly warn: Warn,
  ) {
    for (const group of new Set(orders.devices.map((device) => device.group))) {
      const free = orders.devices
        .flatMap((device) =>
          device.group === group ? Array.from({ length: device.sessions }, (_, n) => ({ device, n })) : [],
        )
        .sort((a, b) => a.n - b.n)
        .map(({ device }) => device);
      this.groups.set(group, { free, inTurn: pLimit(free.length) });
    }
  }

  async open(): Promise<BrokerAddress> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return { port: (this.server.address() as AddressInfo).port, token: this.token };
  }

  /** A session that is being opened has no id to delete it by, so it is waited for. */
  async close(): Promise<void> {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
    for (const { name } of new Set(this.opening)) this.warn(say.devices.stillOpening(name));
    await Promise.all(this.loans);
  }

  private accept(socket: Socket): void {
    this.sockets.add(socket.once('close', () => this.sockets.delete(socket)));
    let hear = (request: Numbered<Request>): void => {
      const group = request.do === 'lease' && request.token === this.token && this.groups.get(request.group);
      if (!group) return void socket.destroy();
      hear = () => socket.destroy();
      const loan = group.inTurn(async () => {
        const device = group.free.shift() as Device;
        await this.lend(device, socket, request.id, (next) => (hear = next)).finally(() => group.free.push(device));
        this.loans.delete(loan);
      });
      this.loans.add(loan);
    };
    listen<Request>(socket, (request) => hear(request));
  }

  private async lend(
    device: Device,
    socket: Socket,
    id: number,
    onRequest: (hear: (request: Numbered<Request>) => void) => void,
  ): Promise<void> {
    const session = this.fault || socket.destroyed ? undefined : await this.openOn(device);
    if (!session) return send(socket, { id, fault: this.fault });
    const { name, platform, secrets } = device;
    send(socket, {
      id,
      session: { device: name, platform, capabilities: maskAll(session.opened.capabilities, secrets) },
    });

    const underWay = new Set<Promise<Reply>>();
    const releaseId = await new Promise<number | undefined>((resolve) => {
      if (socket.destroyed) resolve(undefined);
      socket.once('close', () => resolve(undefined));
      onRequest((request) => {
        // A step that hung has left a command behind. Only its end tells whether the app or the server is at fault.
        if (request.do !== 'run') return void Promise.all(underWay).then(() => resolve(request.id));
        const running = session.run(request.command, Array.from(request.args));
        underWay.add(running);
        void running.then((reply) => (underWay.delete(running), send(socket, { id: request.id, ...reply })));
      });
    });
    const fault = session.fault && this.note(session.fault);
    await session.close(underWay.size > 0).catch((error: unknown) => fault ?? this.warn(textOf(error)));
    if (releaseId !== undefined) send(socket, { id: releaseId, fault });
  }

  private async openOn(device: Device): Promise<RemoteSession | undefined> {
    this.opening.push(device);
    return RemoteSession.open(device, this.orders, this.orders.typed)
      .catch((error: unknown) => void this.note(error))
      .finally(() => this.opening.splice(this.opening.indexOf(device), 1));
  }

  private note(error: unknown): Fault {
    const fault = {
      message: textOf(error),
      remedy: error instanceof UserError ? error.remedyText : say.errors.runAgain,
    };
    this.fault ??= fault;
    return fault;
  }
}
