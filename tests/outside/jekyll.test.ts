// GitHub Pages builds a site with Jekyll, unless a .nojekyll is committed.
import { expect, test } from 'vitest';
import { diagnoseByCode } from '../../pipeline/diagnosis.js';
import { siteSandbox } from '../publish/site.js';
import { DAY, LIGHT_PAGE } from '../support/sandbox.js';

async function publishIn(site, files) {
  const box = await siteSandbox();
  box.makeSite(site);
  const outcome = await box.publish('maze', { 'index.html': LIGHT_PAGE, ...files }).catch((error) => error);
  return { box, outcome };
}

test.each([
  ['_app.js', ''],
  ['_assets/app.js', ''],
  ['lib/_chunk.js', ''],
  ['#1.png', ''],
  ['notes.txt~', ''],
  ['README.md', 'Write {{ name'],
  ['help.html', '---\ntitle: Help\n---\n{{ name }}'],
])('beside a _config.yml, a page with %s is not published', async (path, content) => {
  const { box, outcome } = await publishIn({ '_config.yml': '' }, { [path]: content });
  expect(outcome.message).toContain(`GitHub Pages would drop or rewrite ${path},`);
  expect(diagnoseByCode([], outcome, 'UTC')?.kind).toBe('jekyll');
  expect([box.git('log', '--format=%s'), box.git('status', '--porcelain')]).toEqual(['Begin', '']);
});

test.each([
  ['a new site', { 'README.md': '' }, '_app.js'],
  ['a site with a .nojekyll', { '_config.yml': '', '.nojekyll': '' }, '_app.js'],
  ["Jekyll's site", { '_config.yml': '' }, 'my_app.js'],
])('%s takes a file that goes live there', async (_, site, path) => {
  const { box } = await publishIn(site, { [path]: '' });
  expect(box.git('ls-tree', '-r', '--name-only', 'HEAD')).toContain(`${DAY}-maze/${path}`);
});

test.each([
  ['_config.toml', 'index.html'],
  ['_posts/2026-01-01-a.md', 'index.html'],
  ['about.md', 'index.html'],
  ['index.md', 'gallery.html'],
  ['index.markdown', 'gallery.html'],
])('a site with %s is still built by Jekyll, and its gallery is %s', async (path, gallery) => {
  const { box } = await publishIn({ [path]: '' }, {});
  const added = box.git('show', '--name-only', '--format=').split('\n');
  expect(added).toEqual(['.cyclegate/pages.jsonl', `${DAY}-maze/index.html`, gallery]);
});
