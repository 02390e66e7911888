// Runs in each of Vitest's workers, ahead of each file of tests.
import { QUICK_START } from './node-options.js';

process.env.NODE_OPTIONS = QUICK_START;

// Playwright takes a stack at each of its calls, and Vitest would look every frame of it up in a source map.
const mapped: any = Error.prepareStackTrace;
if (mapped && mapped.name !== 'mapUnlessPlaywrights')
  Error.prepareStackTrace = function mapUnlessPlaywrights(error, frames) {
    const isPlaywrights = !error.message && frames[0]?.getFileName()?.includes('playwright-core');
    return isPlaywrights ? [error.name, ...frames].join('\n    at ') : mapped(error, frames);
  };
