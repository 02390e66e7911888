// Stockroom on Vite's dev server, with its API behind a proxy on the same origin. It takes the example's options.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'vite';
import { createApi } from '../../examples/stockroom/server/api.mjs';
import { listen, readOptions } from '../../examples/stockroom/server/options.mjs';
import { APP } from '../../examples/stockroom/server/web.mjs';

const options = readOptions();
const { port, apiPort, bug, fail } = options;
if (fail !== 'down') await listen(createApi(options), apiPort);
const vite = await createServer({
  root: APP,
  configFile: false,
  cacheDir: join(tmpdir(), 'cg-stockroom-vite'),
  define: { BUG: JSON.stringify(bug), API: '""' },
  // One that was found late would make Vite reload the page.
  optimizeDeps: { include: ['react', 'react-dom/client', 'react/jsx-dev-runtime'] },
  server: { host: '127.0.0.1', port, strictPort: true, proxy: { '/api/': `http://127.0.0.1:${apiPort}` } },
});
await vite.listen();
console.log(`Stockroom is at http://127.0.0.1:${port}/`);
