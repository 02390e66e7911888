// GitHub Pages puts every site through Jekyll, unless it has a .nojekyll.
import { UserError } from '../config/errors.js';
import { say } from '../language/say.js';
import { NO_JEKYLL, type SiteContent } from './catalog.js';
import type { Git } from './git.js';

export class SpoiltByJekyll extends UserError {}

/** A file or a folder that Jekyll leaves out. */
const LEFT_OUT = /(^|\/)[_.#~]|~(\/|$)/;
/** A file that begins so is a template to Jekyll. */
const FRONT_MATTER = /^---\s*\n/;
/** GitHub Pages takes Markdown for a template even without that. A slip in one fails the build of the whole site. */
const MARKDOWN = /\.(md|markdown|mkdown|mkdn|mkd)$/i;
const LIQUID = /\{[{%]/;
const JEKYLLS_OWN = /^(_config\.(ya?ml|toml)|_posts|_layouts|_includes)$/;
/** GitHub offers these to every new repository. */
const BOILERPLATE = /^(readme|licen[cs]e)\./;
const MOST_NAMED = 5;

/** A site that is built by Jekyll must stay so. */
export function needsNoJekyll({ pages, names }: SiteContent): boolean {
  const needsJekyll = (name: string) => JEKYLLS_OWN.test(name) || (MARKDOWN.test(name) && !BOILERPLATE.test(name));
  return pages.length === 0 && !names.has(NO_JEKYLL) && ![...names].some(needsJekyll);
}

/** Throws if the page would not go live as it passed. */
export async function requireSafeFromJekyll(git: Git, files: Map<string, Buffer>): Promise<void> {
  const spoilt = [...files].filter(isSpoilt).map(([path]) => path);
  if (spoilt.length === 0 || (await git.resolve(`HEAD:${NO_JEKYLL}`))) return;
  throw new SpoiltByJekyll(
    say.publish.jekyllWouldSpoil(spoilt.slice(0, MOST_NAMED).join(', '), spoilt.length > MOST_NAMED, NO_JEKYLL),
    say.publish.turnOffJekyll(NO_JEKYLL, git.folder),
  );
}

function isSpoilt([path, bytes]: [string, Buffer]): boolean {
  const isTemplate = MARKDOWN.test(path) && LIQUID.test(bytes.toString('latin1'));
  return isTemplate || LEFT_OUT.test(path) || FRONT_MATTER.test(bytes.toString('latin1', 0, 100));
}
