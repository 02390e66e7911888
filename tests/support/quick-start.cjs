// Preloaded into the processes that the tests start. They end before optimised code or a small heap could pay off.
// eslint-disable-next-line @typescript-eslint/no-require-imports
const { setFlagsFromString } = require('node:v8');

for (const flag of ['--no-opt', '--liftoff-only', '--semi-space-growth-factor=16']) setFlagsFromString(flag);
