// From a place in a bundle to the line that its author wrote. Maps come from the page, so none is trusted.
import { FlattenMap, isIgnored, originalPositionFor, sourceContentFor, type TraceMap } from '@jridgewell/trace-mapping';
import { parse, type DefaultTreeAdapterTypes as Html } from 'parse5';

/** In characters. A map is parsed whole, and takes several times its size in memory. */
export const MAX_MAP_LENGTH = 32 * 1024 * 1024;

/** The line counts from 1, the column from 0. For an inline script, both count from the start of its document. */
export interface Place {
  url: string;
  line: number;
  column: number;
}

export interface OriginalPlace {
  file: string;
  line: number;
  /** The whole file, if the map holds it. */
  text?: string;
}

/** Scripts and maps are kept for as long as this function is. */
export type Read = (url: string) => Promise<string | undefined>;

interface Script {
  /** Where its code starts in the file that holds it. */
  line: number;
  column: number;
  map: () => Promise<TraceMap | undefined>;
}

const MAP_COMMENT = /\/[/*][#@] ?sourceMappingURL=([^\s"`]+?)[ \t]*(?:\*\/[ \t]*)?$/gm;
const scriptsByRead = new WeakMap<Read, Map<string, Promise<Script[]>>>();

export async function originalPlace(place: Place, read: Read): Promise<OriginalPlace | undefined> {
  return (await trace(place, read))?.original;
}

/** The first frame in the app's own code, or else the first that has a map. */
export async function firstOwnPlace(places: readonly Place[], read: Read): Promise<OriginalPlace | undefined> {
  let first: OriginalPlace | undefined;
  for (const place of places) {
    const traced = await trace(place, read);
    if (traced?.isOwn) return traced.original;
    first ??= traced?.original;
  }
  return first;
}

async function trace(place: Place, read: Read): Promise<{ original: OriginalPlace; isOwn: boolean } | undefined> {
  try {
    const script = (await scriptsAt(place.url, read)).findLast(
      ({ line, column }) => line < place.line || (line === place.line && column <= place.column),
    );
    const map = await script?.map();
    if (!script || !map) return undefined;
    const { source, line } = originalPositionFor(map, {
      line: place.line - script.line + 1,
      column: place.column - (place.line === script.line ? script.column : 0),
    });
    if (!source || !line) return undefined;
    const text: unknown = sourceContentFor(map, source);
    const { pathname } = new URL(place.url);
    return {
      original: { file: tidy(source, pathname), line, ...(typeof text === 'string' && { text }) },
      isOwn: !isIgnored(map, source) && ![source, pathname].some((path) => /(^|[/\\])node_modules[/\\]/.test(path)),
    };
  } catch {
    // A finding stands without its source line.
    return undefined;
  }
}

function scriptsAt(url: string, read: Read): Promise<Script[]> {
  const known = scriptsByRead.get(read) ?? new Map<string, Promise<Script[]>>();
  const scripts = known.get(url) ?? readScripts(url, read);
  scriptsByRead.set(read, known.set(url, scripts));
  return scripts;
}

async function readScripts(url: string, read: Read): Promise<Script[]> {
  const text = (await read(url)) ?? '';
  const isDocument = /^\s*</.test(text);
  const found = isDocument
    ? inlineScripts(parse(text, { sourceCodeLocationInfo: true }))
    : [{ code: text, line: 1, column: 0 }];
  return found.map(({ code, line, column }) => {
    const address = [...code.matchAll(MAP_COMMENT)].at(-1)?.[1];
    let map: Promise<TraceMap | undefined> | undefined;
    return { line, column, map: () => (map ??= readMap(address, url, read)) };
  });
}

function inlineScripts(node: Html.Node): { code: string; line: number; column: number }[] {
  if (!('childNodes' in node)) return [];
  if (node.nodeName !== 'script') return node.childNodes.flatMap(inlineScripts);
  const [content] = node.childNodes;
  const start = content?.sourceCodeLocation;
  return start && 'value' in content
    ? [{ code: content.value, line: start.startLine, column: start.startCol - 1 }]
    : [];
}

async function readMap(address: string | undefined, scriptUrl: string, read: Read): Promise<TraceMap | undefined> {
  if (!address) return undefined;
  const url = new URL(address, scriptUrl);
  const isSameOrigin = /^https?:$/.test(url.protocol) && url.origin === new URL(scriptUrl).origin;
  const json = url.protocol === 'data:' ? decodeDataUrl(address) : isSameOrigin ? await read(url.href) : undefined;
  // The format lets a server put )]}' on a first line, against script inclusion.
  return json && json.length <= MAX_MAP_LENGTH ? new FlattenMap(json.replace(/^\)\]\}'.*/, '')) : undefined;
}

function decodeDataUrl(url: string): string {
  const comma = url.indexOf(',');
  const data = url.slice(comma + 1);
  return url.slice(0, comma).endsWith(';base64') ? Buffer.from(data, 'base64').toString() : decodeURIComponent(data);
}

function tidy(source: string, scriptPath: string): string {
  const path = source.replaceAll('\\', '/').replace(/\?.*/, '');
  // A dev server serves each file at its own path, and its map names it by its bare name or its place on disk.
  const isScriptItself =
    path === scriptPath.split('/').at(-1) ||
    (/^(\/|[a-z]:\/)/i.test(path) && /\.\w+$/.test(scriptPath) && path.endsWith(scriptPath));
  return (isScriptItself ? scriptPath : path)
    .replace(/^[\w+-]+:\/\/[^/]*|^[a-z]:(?=\/)/i, '')
    .split('/')
    .filter((name) => !['', '.', '..'].includes(name))
    .join('/');
}
