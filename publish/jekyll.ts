// GitHub Pages puts every site through Jekyll, unless it has a .nojekyll.
import { UserError } from '../config/errors.js';
import { NO_JEKYLL, type SiteContent } from './catalog.js';
import type { Git } from './git.js';

export class SpoiltByJekyll extends UserError {}

/** A file or a folder that Jekyll leaves out. */
const LEFT_OUT = /(^|\/)[_.#~]|~(\/|$)/;
/** A file that begins so is a template to Jekyll. */
const FRONT_MATTER = /^---\s*\n/;
const MOST_NAMED = 5;

/** A site that is built by Jekyll must stay so. */
export function needsNoJekyll({ pages, names }: SiteContent): boolean {
  return pages.length === 0 && ![NO_JEKYLL, '_config.yml', 'index.md'].some((name) => names.has(name));
}

/** Throws if the page would not go live as it passed. */
export async function requireSafeFromJekyll(git: Git, files: Map<string, Buffer>): Promise<void> {
  const spoilt = [...files]
    .filter(([path, bytes]) => LEFT_OUT.test(path) || FRONT_MATTER.test(bytes.toString('latin1', 0, 100)))
    .map(([path]) => path);
  if (spoilt.length === 0 || (await git.resolve(`HEAD:${NO_JEKYLL}`))) return;
  throw new SpoiltByJekyll(
    `GitHub Pages would drop or rewrite ${spoilt.slice(0, MOST_NAMED).join(', ')}${spoilt.length > MOST_NAMED ? ' and more' : ''}, because the site has no ${NO_JEKYLL}. Nothing was committed.`,
    `If Jekyll does not build the site, commit an empty ${NO_JEKYLL} in ${git.folder}. Otherwise run again, for another page.`,
  );
}
