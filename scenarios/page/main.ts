// Bundled into one script, which runs in every frame of a scenario.
import type { Query } from '../driver/driver.js';
import { Inspector } from '../inspector/inspector.js';
import { elementOf, readDom } from '../tree/dom.js';
import { followRequests, requestsUnderWay, timersLeft } from './activity.js';
import { aimAt, endAim } from './aim.js';
import { fill, optionOf, scroll } from './input.js';

const inPage = {
  ask: (query: Query, args: unknown[]): unknown =>
    (new Inspector(readDom()) as Record<Query, (...given: never[]) => unknown>)[query](...(args as never[])),
  ...{ elementOf, aimAt, endAim, fill, optionOf, scroll, followRequests, requestsUnderWay, timersLeft },
};

export type InPage = typeof inPage;

declare global {
  var __scenario: InPage;
}
Object.defineProperty(window, '__scenario', { value: inPage });
