import { once } from 'node:events';
import { createServer } from 'node:http';
import { jsonLines, page } from '../support/sandbox.js';

/** Serves what `pageAt` gives for a path, and notes each request. */
export async function serve(pageAt) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url!);
    const page = pageAt(request.url!.replace(/\?.*/, ''));
    response.writeHead(page === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as any).port}/`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

/** A command with --json: its exit code, its stderr, and the fields of its first line. */
export async function withJson(box, args, options = {}) {
  const { exitCode, stdout, stderr } = await box.cli([...args, '--json'], options);
  return { exitCode, stderr, ...jsonLines(stdout)[0] };
}

export const scenario = (name, ...steps) => `Scenario: ${name}\n${steps.map((step) => `  ${step}\n`).join('')}`;
export const feature = (...scenarios) => `Feature: Test\n${scenarios.join('')}`;

export const QUICK = { scenarios: { timeoutSeconds: 0.4 } };
export const app = (...names) =>
  page(
    `<main><h1>App</h1>${names.map((name) => `<button onclick="out.textContent = 'Did ${name}'">${name}</button>`).join('')}<p id="out"></p></main>`,
  );
