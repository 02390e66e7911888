// Each option is a flag or a variable: --api-port 5001 or API_PORT=5001.
import { appendFileSync } from 'node:fs';
import { parseArgs } from 'node:util';

export const BUGS = ['dead', 'once', 'stale', 'saved500', 'empty', 'overlap'];
const FAILURES = ['down', 'all', 'GET', 'POST', 'PUT', 'DELETE'];

export function readOptions() {
  const flags = readFlags();
  const given = (name) => flags[name] ?? process.env[name.toUpperCase().replace('-', '_')]?.trim() ?? '';
  const oneOf = (name, choices) => {
    const value = given(name);
    return !value || choices.includes(value) ? value : refuse(`--${name} must be one of ${choices.join(', ')}.`);
  };
  const portOf = (name, usual) => {
    const port = Number(given(name) || usual);
    return Number.isInteger(port) && port > 0 && port < 65_536 ? port : refuse(`--${name} must be from 1 to 65535.`);
  };
  const port = portOf('port', 4100);
  const logFile = given('log');
  return {
    port,
    apiPort: portOf('api-port', port + 1),
    bug: oneOf('bug', BUGS),
    fail: oneOf('fail', FAILURES),
    open: Boolean(given('open')),
    log: logFile ? (line) => appendFileSync(logFile, `${line}\n`) : console.log,
  };
}

export function listen(server, port) {
  server.on('error', ({ code }) =>
    refuse(`Cannot listen on port ${port} (${code}). Name another with --port or --api-port.`),
  );
  return new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));
}

function readFlags() {
  const texts = ['port', 'api-port', 'bug', 'fail', 'log'].map((name) => [name, { type: 'string' }]);
  try {
    return parseArgs({ options: { ...Object.fromEntries(texts), open: { type: 'boolean' } } }).values;
  } catch (error) {
    return refuse(`${error.message}. README.md lists the options.`);
  }
}

function refuse(message) {
  console.error(message);
  process.exit(2);
}
