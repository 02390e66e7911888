import { maskAll, type Secret } from '../../config/secrets.js';
import { decodeText } from '../../config/text.js';
import { say } from '../../language/say.js';
import { decodePage } from '../target/charset.js';
import type { Finding } from '../findings.js';
import { readCss } from './css.js';
import { fault } from './fault.js';
import { readHtml } from './html.js';
import type { Page } from './page.js';
import { follow, type Folder } from './references.js';
import { readScript } from './script.js';
import { findSecretsIn } from './secrets.js';
import type { Reading, Reference } from './source.js';

export interface LintOptions {
  allowHosts: readonly string[];
  secrets: readonly Secret[];
}

const ENTRY = 'index.html';
const MAX_FINDINGS = 100;

export function lintPage({ files, refused, isWhole }: Page, options: LintOptions): Finding[] {
  const folder = { read: (path: string) => files.get(path), paths: [...files.keys()] };
  return finish([...refused, ...(isWhole ? lintFrom(ENTRY, folder, options) : [])], options);
}

/** One HTML file and what it loads, whatever else lies beside it. */
export function lintFile(name: string, read: Folder['read'], options: LintOptions): Finding[] {
  return finish(lintFrom(name, { read, paths: [] }, options), options);
}

function lintFrom(entry: string, folder: Folder, { allowHosts, secrets }: LintOptions): Finding[] {
  const findings: Finding[][] = [checkEntry(entry, folder)];
  const visited = new Set<string>();

  function visit(path: string, kind: Reference['kind']): void {
    const bytes = folder.read(path);
    if (!bytes || visited.has(path)) return;
    visited.add(path);
    const reading = readAs(kind, isHtml(path) ? decodePage(bytes) : decodeText(bytes), path, path === entry);
    findings.push(reading.findings, findSecretsIn(path, bytes, secrets));
    for (const reference of reading.references) {
      const { path: next, finding } = follow(reference, folder, allowHosts);
      if (finding) findings.push([finding]);
      if (next && reference.kind !== 'optional') visit(next, reference.kind);
    }
  }

  visit(entry, 'page');
  // What no tag names may still be loaded by a script, and is published either way. Pages go first: they say how a script is loaded.
  for (const path of folder.paths.filter(isHtml)) visit(path, 'page');
  for (const path of folder.paths) visit(path, 'asset');
  return findings.flat();
}

function checkEntry(entry: string, folder: Folder): Finding[] {
  const bytes = folder.read(entry);
  if (bytes)
    return decodeText(bytes).trim() ? [] : [fault('no-index', say.lint.emptyEntry(entry), { file: entry, line: 1 })];
  const misplaced = folder.paths.find((path) => path.toLowerCase().endsWith(entry)) ?? folder.paths.find(isHtml);
  return [fault('no-index', say.lint.noEntry(entry, misplaced), { file: entry })];
}

function readAs(kind: Reference['kind'], text: string, file: string, isEntry: boolean): Reading {
  if (kind === 'script' || kind === 'module') return readScript(text, kind, { file });
  if (kind === 'style' || /\.css$/i.test(file)) return readCss(text, { file });
  if (isEntry || isHtml(file)) return readHtml(text, file, { isEntry });
  if (!/\.m?js$/i.test(file)) return { findings: [], references: [] };
  const asModule = readScript(text, 'module', { file });
  return asModule.findings.length > 0 && readScript(text, 'script', { file }).findings.length === 0
    ? { findings: [], references: [] }
    : asModule;
}

function isHtml(path: string): boolean {
  return /\.html?$/i.test(path);
}

function finish(findings: Finding[], { secrets }: LintOptions): Finding[] {
  return maskAll(findings.toSorted((a, b) => a.severity.localeCompare(b.severity)).slice(0, MAX_FINDINGS), secrets);
}
