// The linter's rule against circles skips imports of types.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

const { include } = JSON.parse(readFileSync('tsconfig.json', 'utf8'));
const sources = new Map<string, string>(
  include
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name))))
    .filter((path) => /\.(ts|mjs)$/.test(path))
    .map((path) => [path, readFileSync(path, 'utf8')]),
);

function circlesIn(files: Map<string, string>): string[][] {
  const [circles, finished] = [[] as string[][], new Set<string>()];
  function visit(path: string, way: string[]) {
    if (way.includes(path)) return void circles.push(way.slice(way.indexOf(path)));
    if (finished.has(path) || !files.has(path)) return;
    for (const { fileName } of ts.preProcessFile(files.get(path)!).importedFiles)
      if (fileName.startsWith('.')) visit(join(dirname(path), fileName.replace(/\.js$/, '.ts')), [...way, path]);
    finished.add(path);
  }
  for (const path of files.keys()) visit(path, []);
  return circles;
}

test('no imports in the source run in a circle', () => {
  expect(circlesIn(sources)).toEqual([]);
});

test('an import of a type closes a circle too', () => {
  const path = join('store', 'files.ts');
  const changed = new Map(sources).set(path, `import type { Any } from './outputs.js';\n${sources.get(path)}`);
  expect(circlesIn(changed).map((circle) => circle.sort())).toContainEqual([path, join('store', 'outputs.ts')]);
});
