import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

/**
 * Whether every package that the project in `folder` names is there, in the lockfile's version.
 * @param {string} folder
 */
export function isInstalled(folder) {
  const { packages } = readJson(join(folder, 'package-lock.json'));
  const { dependencies, devDependencies } = packages[''];
  // npm writes this file last, so an install that was cut off lacks it.
  if (!existsSync(join(folder, 'node_modules/.package-lock.json'))) return false;
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const manifest = join(folder, 'node_modules', name, 'package.json');
    return existsSync(manifest) && readJson(manifest).version === packages[`node_modules/${name}`].version;
  });
}

/** @param {string} folder */
export function install(folder) {
  console.error(`Installing packages in ${folder} (first start only)`);
  const { status, signal } = spawnSync(
    process.execPath,
    [findNpm(), 'ci', '--include=dev', '--no-audit', '--no-fund'],
    {
      cwd: folder,
      // stdout is kept for the command's own answer.
      stdio: ['ignore', 2, 2],
      timeout: 15 * 60_000,
      env: { ...process.env, PATH: [dirname(process.execPath), process.env.PATH].join(delimiter) },
    },
  );
  if (status !== 0) throw new Error(`"npm ci" failed (exit ${status ?? signal}). Run it in ${folder} to see why.`);
}

/** npm's own script, because Windows cannot start npm.cmd without a shell. */
function findNpm() {
  const folders = [dirname(process.execPath), ...(process.env.PATH ?? '').split(delimiter)];
  const script = [
    process.env.npm_execpath ?? '',
    ...folders.flatMap((folder) => [join(folder, 'node_modules/npm/bin/npm-cli.js'), join(folder, 'npm')]),
  ]
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .find((path) => path.endsWith('npm-cli.js'));
  if (!script) throw new Error('npm was not found beside Node or on PATH. Install npm, or run "npm ci" by hand.');
  return script;
}

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}
