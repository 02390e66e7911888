// Preloaded into the processes that the tests start, which spend most of their short lives loading code.
const { setFlagsFromString } = require('node:v8');

// Node's own modules come precompiled, but only for as long as no flag has changed.
for (const name of ['child_process', 'crypto', 'fs/promises', 'https', 'os', 'readline', 'stream/promises', 'zlib'])
  require(`node:${name}`);

// Only code that is very hot is optimised, and the young heap grows at once.
for (const flag of ['--interrupt-budget=3000000', '--liftoff-only', '--semi-space-growth-factor=16'])
  setFlagsFromString(flag);

require('./code-cache.cjs');
