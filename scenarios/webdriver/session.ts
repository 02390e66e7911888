import type { Client } from 'webdriver';
import type { Platform } from '../steps/platforms.js';

/** One scenario's session on a WebDriver server. */
export interface Session {
  /** The name of its device. */
  device: string;
  platform: Platform;
  /** As the server answered them. */
  capabilities: Record<string, unknown>;
  /** Only its commands. The `name` of an error is the protocol's code, as "no such element". */
  client: Client;
}

const ELEMENT_KEY = 'element-6066-11e4-a52e-4f735466cecf';

export const elementOf = (id: string): Record<string, string> => ({ [ELEMENT_KEY]: id });

export function idOf(element: unknown): string | undefined {
  return (element as Record<string, string | undefined> | null | undefined)?.[ELEMENT_KEY];
}
