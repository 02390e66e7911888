import { parse } from 'dotenv';
import { readUserFile } from './user-file.js';

export type Env = Record<string, string>;

/** The launchers read the same file without Node, so a new spelling belongs in them too. */
export function readEnvFile(path: string, read = readUserFile): Env {
  // dotenv drops lines that were pasted from cmd or PowerShell, without a word.
  const text = (read(path) ?? '')
    .replace(/^[ \t]*set[ \t]+"([\w.-]+)=([^"\r\n]*)"/gim, '$1=`$2`')
    .replace(/^[ \t]*(set[ \t]+|\$env:)/gim, '');
  const env = withoutBlanks(parse(text));
  for (const [name, value] of Object.entries(env)) env[name] = value.trim().replace(/^[“‘](.*)[”’]$/, '$1');
  // Inside double quotes, dotenv reads "C:\new" as holding a line break.
  if (env.CYCLEGATE_BROWSER)
    env.CYCLEGATE_BROWSER = env.CYCLEGATE_BROWSER.replaceAll('\n', '\\n').replaceAll('\r', '\\r');
  return env;
}

/** An empty variable counts as unset, so that it cannot hide a value in .env. */
export function withoutBlanks(env: NodeJS.ProcessEnv): Env {
  // Windows spells it "Path", and a plain object no longer ignores case.
  const spelt = (name: string) => (process.platform === 'win32' ? name.toUpperCase() : name);
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[spelt(name), value]] : [])),
  );
}
