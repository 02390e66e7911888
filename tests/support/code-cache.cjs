// Keeps the compiled code of CommonJS packages from one process to the next, as Node does by itself from version 22 on.
const { createHash } = require('node:crypto');
const { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { dirname, join, sep } = require('node:path');
const { cachedDataVersionTag } = require('node:v8');
const { Script } = require('node:vm');

const packages = join(__dirname, '../../node_modules');
const bundles = join(__dirname, '../../dist/node_modules');
const folder = join(packages, '.cache/compiled', String(cachedDataVersionTag()));

/** Cached code cannot call import(). These large files name it only in texts, or for features that no test uses. */
const NEVER_IMPORTS =
  /(coreBundle|utilsBundle|babelBundle|matchers.expect|lib.typescript|typescript(-eslint)?.index)\.js$/;

const unsaved = new Map();
const compile = Module.prototype._compile;

Module.prototype._compile = function (source, file, format) {
  const script = format !== 'module' && isCacheable(source, file) && scriptOf(source, file);
  if (!script) return compile.call(this, source, file, format);
  const { exports } = this;
  const require = Object.assign((id) => this.require(id), Module.createRequire(file));
  return script.runInThisContext().call(exports, exports, require, this, file, dirname(file));
};

function isCacheable(source, file) {
  const isPackage = [packages, bundles].some((home) => file.startsWith(home + sep));
  return isPackage && (NEVER_IMPORTS.test(file) || !/\bimport\(/.test(source));
}

function scriptOf(source, filename) {
  const key = createHash('sha1').update(`${filename} ${statSync(filename).mtimeMs}`);
  const path = join(folder, key.digest('hex'));
  const cachedData = attempt(() => readFileSync(path));
  // A file that turns out to be an ES module, or starts with #!, is left to Node.
  const script = attempt(() => new Script(Module.wrap(source), { filename, cachedData }));
  if (script && (!cachedData || script.cachedDataRejected)) unsaved.set(path, script);
  return script;
}

function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

// At the end, the cache also holds the functions that were compiled at their first call.
process.once('exit', () => {
  for (const [path, script] of unsaved)
    attempt(() => {
      mkdirSync(folder, { recursive: true });
      writeFileSync(`${path}.${process.pid}`, script.createCachedData());
      renameSync(`${path}.${process.pid}`, path);
    });
});
