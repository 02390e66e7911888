// The real gate on pages that are written inside the tests.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { gateSettingsSchema } from '../../config/gate-settings.js';
import { packageRoot } from '../../config/package-root.js';
import { checkPage } from '../../gate/check-page.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { launchBrowser } from '../../gate/browser/launch.js';
import { page } from './sandbox.js';
import { resultFromRecord, useRecordFile } from './saved-records.js';

/** A whole document around a body, with `$` for an element by id. */
export const app = (body) => page(`<script>const $ = (id) => document.getElementById(id);</script>\n${body}`);

/** The files of a page in tests/pages. */
export const labelledPage = (name) => ({
  'index.html': readFileSync(join(packageRoot, 'tests/pages', name, 'index.html'), 'utf8'),
});

export const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error');
export const rulesOf = (findings) => [...new Set(findings.map(({ rule }) => rule))];

const listed = (findings) => findings.map(({ rule, message }) => `${rule}: ${message}`).join(' ');

/** For tests of what a rule decides, on pages with a few controls. How far the search gets is tested elsewhere. */
export const useBriefGate = (maxActions = 36) => useGate(ensureBrowser, { maxActions });

/** The same, with the tables of pages judged from the records that are saved under that name. */
export const useRecordedGate = (name, maxActions = 36) => useGate(ensureBrowser, { maxActions }, name);

/** One browser for a file of tests. */
export function useGate(findBrowser = ensureBrowser, defaults = {}, recordedAs?) {
  let browser;
  const top = mkdtempSync(join(tmpdir(), 'cg-gate-'));
  const servers = [];
  beforeAll(async () => void (browser = await launchBrowser(await findBrowser())));
  afterAll(async () => {
    await browser.close();
    for (const server of servers) server.close().closeAllConnections();
    rmSync(top, { recursive: true, force: true });
  });

  const settingsWith = (settings) => {
    // axe-core takes as long as the rest of a small page, and only warns.
    const rules = {
      accessibility: 'off',
      ...('maxActions' in defaults && { 'not-checked': 'off' }),
      ...settings.rules,
    };
    return gateSettingsSchema.parse({ ...defaults, ...settings, rules });
  };
  const check = (content, options?) => gate.checkTarget(gate.folder(content), options);
  const recordOf = recordedAs && useRecordFile(recordedAs);
  const checkOf = (content, options: any = {}) => {
    if (!recordOf) return () => check(content, options);
    const { settings: own = {}, ...others } = options;
    const settings = settingsWith(own);
    const read = recordOf([content, settings, ...Object.entries(others)]);
    return () =>
      read(
        (json) => resultFromRecord(json, settings),
        (onRecord) => check(content, { ...options, onRecord }),
      );
  };
  const rowsOf = (pages) =>
    Object.entries<any>(pages).map(([name, [content, message]]) => [name, checkOf(content), message]);

  const gate = {
    /** `content` is the body of index.html, or the files by name. */
    folder(content) {
      const folder = mkdtempSync(join(top, 'page-'));
      for (const [path, text] of Object.entries<any>(
        typeof content === 'string' ? { 'index.html': app(content) } : content,
      )) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text);
      }
      return folder;
    },
    checkTarget(target, { settings = {}, ...options }: any = {}) {
      return checkPage(browser, settingsWith(settings), target, options);
    },
    check,
    /** Gives the check of a page, which is judged from its record if it has one. */
    checkOf,
    /** A server on loopback. Returns its address, and what it has been asked. */
    async serve(handle) {
      const asked = [];
      const server = createServer(
        (request, response) => (asked.push(`${request.method} ${request.url}`), handle(request, response)),
      );
      servers.push(server);
      await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
      const host = `127.0.0.1:${(server.address() as any).port}`;
      return { url: `http://${host}/`, host, asked, server };
    },
    passes(pages) {
      const rows = Object.entries(pages).map(([name, content]) => [name, checkOf(content)] as const);
      test.concurrent.each(rows)('passes %s', async (_, run) => {
        const errors = errorsOf(await run());
        expect(errors, listed(errors)).toEqual([]);
      });
    },
    /** Not even a warning, under this rule. */
    saysNothing(rule, pages) {
      const rows = Object.entries(pages).map(([name, content]) => [name, checkOf(content)] as const);
      test.concurrent.each(rows)('says nothing of %s', async (_, run) => {
        const findings = (await run()).findings.filter((finding) => finding.rule === rule);
        expect(findings, listed(findings)).toEqual([]);
      });
    },
    /** Each page passes, and has a warning with this part of a message. */
    warns(rule, pages) {
      test.concurrent.each(rowsOf(pages))(`warns of %s`, async (_, run, message) => {
        const { verdict, findings } = await run();
        expect(findings, listed(findings)).toContainEqual(
          expect.objectContaining({ rule, message: expect.stringContaining(message) }),
        );
        expect(verdict, listed(findings)).toBe('pass');
      });
    },
    /** Each page is given with a part of the message that is expected. */
    blocks(rule, pages) {
      test.concurrent.each(rowsOf(pages))(`blocks %s`, async (_, run, message) => {
        const result = await run();
        expect(errorsOf(result), listed(result.findings)).toContainEqual(
          expect.objectContaining({ rule, message: expect.stringContaining(message) }),
        );
        expect(result.verdict).toBe('fail');
      });
    },
  };
  return gate;
}
