// Every request passes through here: first the guards, then one of the routes.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { textOf, UserError } from '../config/errors.js';
import { maskAll } from '../config/secrets.js';
import { type WholeWorkspace, type Workspace } from '../config/workspace.js';
import { isLanguage, type Language } from '../language/languages.js';
import { say } from '../language/say.js';
import { inLanguage } from '../language/translations.js';
import { approveSnapshots } from './data/approvals.js';
import type { BuildKeys } from './data/builds.js';
import { parseOrder } from './data/orders.js';
import { readRun } from './data/run.js';
import { orElse } from './data/tolerance.js';
import type { Assets } from './http/assets.js';
import type { Files } from './http/files.js';
import type { Guard } from './http/guard.js';
import type { Pulse } from './http/pulse.js';
import { cookieOf, json, notFound, readBody, Refusal, send, setCookie, type Reply } from './http/reply.js';
import type { Launcher } from './launch.js';
import { pageAt } from './pages.js';
import { renderLayout, renderSignIn, troublePage, type Page } from './views/layout.js';
import { runAddress } from './views/parts.js';
import { sceneOf } from './views/scene.js';

const LANGUAGE_COOKIE = 'cyclegate-language';

export interface Current {
  workspace: WholeWorkspace;
  /** Why the settings on disk cannot be used. */
  fault?: Error;
}

interface Parts {
  current: () => Current;
  guard: Guard;
  assets: Assets;
  files: Files;
  pulse: Pulse;
  launcher: Launcher;
}

interface Asked {
  request: IncomingMessage;
  response: ServerResponse;
  names: string[];
  query: URLSearchParams;
}

export async function answer(parts: Parts, request: IncomingMessage, response: ServerResponse): Promise<void> {
  try {
    parts.guard.checkHost(request);
    const reply = await route(parts, { request, response, ...parseAddress(request.url) });
    if (reply) send(response, reply);
  } catch (error) {
    const status = error instanceof Refusal ? error.status : error instanceof UserError ? 400 : 500;
    // Only the dashboard's own buttons ask for a language, so scripts always get English.
    const language = [request.headers['cyclegate-language']].find(isLanguage) ?? 'en';
    const remedy = error instanceof UserError ? error.remedyText[language] : undefined;
    const body = { error: textOf(error)[language], remedy };
    // The rest of a body that was refused is not waited for.
    if (!request.complete) response.setHeader('connection', 'close');
    send(response, json(maskAll(body, parts.current().workspace.secrets), status));
  }
}

/** Not by URL, which would resolve ".." and hide it. */
function parseAddress(address = ''): Pick<Asked, 'names' | 'query'> {
  const [, path, query] = /^\/([^?]*)\??(.*)$/.exec(address) ?? [];
  const names = orElse(undefined, () => path?.split('/').map(decodeURIComponent));
  if (!names) throw notFound();
  return { names, query: new URLSearchParams(query) };
}

async function route(parts: Parts, asked: Asked): Promise<Reply | void> {
  const { guard, assets, files, pulse } = parts;
  const { request, response, names } = asked;
  const [first, ...rest] = names;
  const method = request.method === 'HEAD' ? 'GET' : request.method;
  const is = (wanted: string) => `${method} /${names.join('/')}` === wanted;
  if (method === 'GET' && first === 'files')
    return files.serve(parts.current().workspace, request.headers.host ?? '', rest);

  const isPage = first !== 'api' && first !== 'app';
  guard.checkOrigin(request, isPage);
  if (is('GET /app/style.css')) return { type: 'text/css', body: assets.style };
  if (is('GET /app/main.js')) return { type: 'text/javascript', body: assets.script };
  if (!guard.isSignedIn(request)) {
    if (isPage) return signIn(parts, asked);
    throw new Refusal(401, say.requests.wrongToken, say.requests.sendToken);
  }

  if (is('GET /app/events')) return pulse.listen(response);
  if (is('POST /api/runs')) return startRun(parts, request);
  if (is('POST /api/approvals')) return approve(parts, request);
  if (is(`GET /api/runs/${names[2]}`)) return describeRun(parts.current().workspace, names[2] ?? '');
  if (!isPage) throw notFound();
  if (method === 'GET') return showPage(parts, asked);
  throw new Refusal(405, say.requests.readOnly, say.requests.postToRuns);
}

function readJson(request: IncomingMessage): Promise<string> {
  // No form on another site can send this type.
  if (!/^application\/json\b/i.test(request.headers['content-type'] ?? ''))
    throw new Refusal(415, say.requests.notJson, say.requests.sendAsJson);
  return readBody(request);
}

async function startRun({ current, launcher }: Parts, request: IncomingMessage): Promise<Reply> {
  const order = parseOrder(await readJson(request));
  const { workspace, fault } = current();
  if (fault) throw fault;
  const runId = await launcher.start(workspace, order);
  return json({ runId, page: runAddress(runId) }, 202);
}

async function approve({ current }: Parts, request: IncomingMessage): Promise<Reply> {
  const body = await readJson(request);
  return json({ page: runAddress(approveSnapshots(current().workspace, body)) });
}

function describeRun(workspace: Workspace<BuildKeys>, runId: string): Reply {
  const run = readRun(workspace, runId);
  if (!run) throw notFound();
  const stages = run.phases.filter(({ name }) => name).map(({ name, state, ms }) => ({ name, state, ms }));
  const findings = run.findings.map(({ picture, ...finding }) => finding);
  return json(maskAll({ runId, state: run.state, stages, findings: inLanguage(findings, 'en') }, workspace.secrets));
}

function showPage({ current, pulse, files }: Parts, asked: Asked): Reply {
  const { workspace, fault } = current();
  // Taken first: what changes while the page is read then makes it ask again.
  const version = pulse.version();
  const scene = sceneOf(workspace, languageOf(asked, workspace), (place) => files.addressOf(place));
  let page: Page;
  try {
    page = pageAt(asked.names, asked.query, workspace, scene) ?? troublePage(scene);
  } catch (error) {
    page = troublePage(scene, maskAll(textOf(error)[scene.language], workspace.secrets));
  }
  const body = renderLayout(page, scene, { version, query: asked.query, fault });
  return { status: page.status, type: 'text/html', body };
}

/** The form posts to the page that was asked for, so that the token is in no address and no history. */
async function signIn({ guard, current }: Parts, asked: Asked): Promise<Reply> {
  const { request, response, names } = asked;
  const given = request.method === 'POST' ? new URLSearchParams(await readBody(request)).get('token') : null;
  if (given !== null && guard.signIn(response, given)) {
    const location = `/${names.filter(Boolean).map(encodeURIComponent).join('/')}`;
    return { status: 303, type: 'text/plain', body: '', headers: { location } };
  }
  return { status: 401, type: 'text/html', body: renderSignIn(languageOf(asked, current().workspace), given !== null) };
}

/** That of the settings, until a reader chooses the other. */
function languageOf({ request, response, query }: Asked, { settings }: Workspace<'language'>): Language {
  const chosen = query.get('lang');
  if (isLanguage(chosen)) setCookie(response, LANGUAGE_COOKIE, chosen);
  return [chosen, cookieOf(request, LANGUAGE_COOKIE)].find(isLanguage) ?? settings.language;
}
