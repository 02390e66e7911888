import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { UserError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import { findInstalledBrowser } from './find.js';

const INSTALL_TIMEOUT_MS = 8 * 60_000;

/** The path of a browser to drive. It installs one only when the machine has none. */
export async function ensureBrowser(env: NodeJS.ProcessEnv = process.env): Promise<string> {
  const path =
    findInstalledBrowser(env) ??
    (await findDownloaded()) ??
    (await installFromDebian()) ??
    (await downloadByPlaywright());
  if (path) return path;
  throw new UserError(say.gate.noBrowser, say.gate.installBrowser(playwrightCli()));
}

export async function findDownloaded(): Promise<string | undefined> {
  const { chromium } = await import('playwright');
  const path = chromium.executablePath();
  return existsSync(path) ? path : undefined;
}

async function installFromDebian(): Promise<string | undefined> {
  // Ubuntu's package of the same name only points at a snap.
  const isDebian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (!isDebian || process.getuid?.() !== 0) return undefined;
  console.error("Installing Debian's chromium (first start only)");
  await runInstaller('apt-get', ['update', '-qq']);
  await runInstaller('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium', 'fonts-liberation']);
  return findInstalledBrowser();
}

async function downloadByPlaywright(): Promise<string | undefined> {
  console.error("Downloading Playwright's Chromium (first start only)");
  await runInstaller(process.execPath, [playwrightCli(), 'install', '--no-shell', 'chromium']);
  return findDownloaded();
}

/** A failure is not thrown: the installer has said why on stderr, and the next way is tried. */
async function runInstaller(program: string, args: string[]): Promise<void> {
  const { execa } = await import('execa');
  const sbin = process.platform === 'linux' ? { PATH: `${process.env.PATH}:/usr/sbin:/sbin` } : {};
  await execa(program, args, {
    stdio: ['ignore', 2, 2],
    env: { DEBIAN_FRONTEND: 'noninteractive', ...sbin },
    timeout: INSTALL_TIMEOUT_MS,
    reject: false,
  });
}

function playwrightCli(): string {
  return join(dirname(createRequire(import.meta.url).resolve('playwright/package.json')), 'cli.js');
}
