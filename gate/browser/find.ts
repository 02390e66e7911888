import { delimiter, join } from 'node:path';
import { UserError } from '../../config/errors.js';
import { isExecutable } from '../../config/programs.js';
import { say } from '../../language/say.js';

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge'];

/** The executable that CYCLEGATE_BROWSER names, else an installed Chrome, Chromium or Edge. */
export function findInstalledBrowser(env: NodeJS.ProcessEnv = process.env): string | undefined {
  const named = env.CYCLEGATE_BROWSER?.trim();
  if (!named) return usualPlaces(env).find(isExecutable);
  if (isExecutable(named)) return named;
  throw new UserError(say.gate.browserNotExecutable(named), say.gate.setBrowserPath);
}

function usualPlaces(env: NodeJS.ProcessEnv): string[] {
  if (process.platform === 'win32') {
    const roots = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].filter((root) => root !== undefined);
    const programs = [
      'Google/Chrome/Application/chrome.exe',
      'Chromium/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
    ];
    return programs.flatMap((program) => roots.map((root) => join(root, program)));
  }
  if (process.platform === 'darwin') {
    return ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
      (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
    );
  }
  const folders = [...(env.PATH ?? '').split(delimiter).filter(Boolean), '/usr/bin', '/snap/bin'];
  return COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
}
