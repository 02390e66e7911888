// Whether a codebase runs as it lies, as static files.
import type { Codebase } from '../codebase.js';

const NEEDS_A_BUILD = /<script[^>]+src=["']?[^"'\s>]+\.(tsx?|jsx|vue|svelte)\b|\{%|<%|<\?php|%PUBLIC_URL%/;
const SERVER_FILE = /\.(php|aspx?|jsp|cgi)$|^(api|functions|netlify\/functions)\/.*\.([cm]?[jt]s|py|go)$/;
const SERVER_CODE =
  /\bcreateServer\(|\b(express|fastify|Koa|Hono|Flask|FastAPI)\(|\b(Deno|Bun)\.serve\(|HTTPServer\(|ListenAndServe|\burlpatterns\b|@RestController|Sinatra|Rails\.application|WebApplication\.|axum::|actix_web/;
const TESTS_AND_PROSE = /(^|\/)(tests?|__tests__|e2e)\/|\.(test|spec)\.|\.(md|txt|html?)$/;

/** Undefined if it does. */
export function whyNotStatic({ files }: Codebase): string | undefined {
  const page = files.get('index.html');
  if (page === undefined) return 'the folder has no index.html';
  return NEEDS_A_BUILD.test(page) ? 'its index.html needs a build or a server' : undefined;
}

export function hasServer({ files }: Codebase): boolean {
  return [...files].some(
    ([name, text = '']) => !TESTS_AND_PROSE.test(name) && (SERVER_FILE.test(name) || SERVER_CODE.test(text)),
  );
}

export function hasBuild({ files }: Codebase): boolean {
  return /"(build|dev)"\s*:/.test(files.get('package.json') ?? '');
}
