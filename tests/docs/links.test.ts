import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../config/package-root.js';

const manual = readdirSync(join(packageRoot, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
const read = (path) => readFileSync(join(packageRoot, path), 'utf8').replace(/^```[^]*?^```/gm, '');

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} -]/gu, '')
      .replaceAll(' ', '-'),
  );

test('every link in the manual leads to a file, and to a heading in it', () => {
  const broken = ['README.md', 'README.ko.md', ...manual].flatMap((page) =>
    [...read(page).matchAll(/(?:\]\(|src=")(?!https?:)([^)#"]*)(?:#([^)]*))?/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const isSound = existsSync(join(packageRoot, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return isSound ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page of the manual', () => {
  expect(manual.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});
