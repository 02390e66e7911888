// What may not be done to a running app. The gate, and a scenario that a model wrote, both keep to it.
import type { Request } from 'playwright';
import { harmOfMessage, harmOfRequest, type Harm } from '../language/harms.js';

export interface Restraint {
  holdsWrites: boolean;
  avoidsHarm: boolean;
  /** Names of controls, in which * stands for anything, or CSS selectors. */
  allowControls: string[];
}

/** Why something was held back. */
export type Reason = Harm | 'writes';

export interface Outgoing {
  method: string;
  url: string;
  /** Playwright's resource type. */
  type: string;
  body?: string;
}

/** Code and pictures have names such as delete.svg, and fetching them does nothing. */
const CALLS = /^(document|fetch|xhr|ping|other)$/;
const FILE = /\.(m?js|css|map|svg|png|ico|json|wasm)$/i;
const GRAPHQL_QUERY = /^\[?\{(?!.*\bmutation\b).*"query":\s*"(\\n|\s)*(query\b|\{)/s;

export function restraintFor(settings: {
  allowWrites: boolean;
  throwaway?: boolean;
  allowControls?: string[];
}): Restraint {
  const { allowWrites, throwaway = false, allowControls = [] } = settings;
  return { holdsWrites: !allowWrites && !throwaway, avoidsHarm: !throwaway, allowControls };
}

export function outgoingOf(request: Request): Outgoing {
  const override = request.headers()['x-http-method-override']?.toUpperCase();
  const method = override === 'DELETE' ? override : request.method();
  return { method, url: request.url(), type: request.resourceType(), body: request.postData() ?? undefined };
}

export function isWrite({ method, body = '' }: Pick<Outgoing, 'method' | 'body'>): boolean {
  return !/^(GET|HEAD|OPTIONS)$/.test(method) && !GRAPHQL_QUERY.test(body);
}

export function harmOfOutgoing(request: Outgoing): Harm | undefined {
  const url = new URL(request.url);
  if (isWrite(request)) return harmOfRequest(request.method, url, request.body);
  return CALLS.test(request.type) && !FILE.test(url.pathname) ? harmOfRequest('GET', url) : undefined;
}

/** `isAllowed` says that a control which the settings allow has sent it. */
export function reasonToHold(request: Outgoing, restraint: Restraint, isAllowed = false): Reason | undefined {
  const harm = restraint.avoidsHarm && !isAllowed ? harmOfOutgoing(request) : undefined;
  return harm ?? (restraint.holdsWrites && isWrite(request) ? 'writes' : undefined);
}

/** A dev server's line to its page is no part of the app. */
export function isDevServers(protocols: readonly string[]): boolean {
  return protocols.some((protocol) => protocol.startsWith('vite-'));
}

/** Every message on a WebSocket counts as a write. */
export function reasonToHoldMessage(message: string, restraint: Restraint, isAllowed = false): Reason | undefined {
  const harm = restraint.avoidsHarm && !isAllowed ? harmOfMessage(message) : undefined;
  return harm ?? (restraint.holdsWrites ? 'writes' : undefined);
}

export function isNameAllowed(name: string, { allowControls }: Restraint): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();
  const patternOf = (entry: string): string =>
    plain(entry)
      .replace(/[.+?^${}()|[\]\\]/g, '\\$&')
      .replace(/\*+/g, '.*');
  return allowControls.some((entry) => new RegExp(`^${patternOf(entry)}$`).test(plain(name)));
}
