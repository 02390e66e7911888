// Puts the running app's data back as it was.
import { request } from 'node:http';
import { readOptions } from './server/options.mjs';

request({ host: '127.0.0.1', port: readOptions().apiPort, method: 'POST', path: '/reset', agent: false })
  .on('response', (response) => (process.exitCode = response.resume().statusCode === 204 ? 0 : 1))
  // The data lives in the API's memory, so one that is down has none to put back.
  .on('error', ({ message }) => console.error(`Nothing to reset: ${message}`))
  .end();
