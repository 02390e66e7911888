import { createApi } from './server/api.mjs';
import { listen, readOptions } from './server/options.mjs';
import { buildApp, createWeb } from './server/web.mjs';

const options = readOptions();
const { port, apiPort, bug, fail } = options;
const files = await buildApp({ bug, api: `http://127.0.0.1:${apiPort}` });
// The API comes first, so that all is ready once the page answers.
if (fail !== 'down') await listen(createApi(options), apiPort);
await listen(createWeb(files), port);
console.log(`Stockroom is at http://127.0.0.1:${port}/`);
