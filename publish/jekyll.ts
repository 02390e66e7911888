// GitHub Pages puts every site through Jekyll, unless it has a .nojekyll.
import { UserError } from '../config/errors.js';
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
    {
      en: `GitHub Pages would drop or rewrite ${spoilt.slice(0, MOST_NAMED).join(', ')}${spoilt.length > MOST_NAMED ? ' and more' : ''}, because the site has no ${NO_JEKYLL}. Nothing was committed.`,
      ko: `사이트에 ${NO_JEKYLL} 파일이 없어 GitHub Pages가 ${spoilt.slice(0, MOST_NAMED).join(', ')}${spoilt.length > MOST_NAMED ? ' 등의' : ''} 파일을 빼거나 바꾸게 됩니다. 커밋하지 않았습니다.`,
    },
    {
      en: `If Jekyll does not build the site, commit an empty ${NO_JEKYLL} in ${git.folder}. Otherwise run again, for another page.`,
      ko: `Jekyll로 빌드하는 사이트가 아니라면 ${git.folder}에 빈 ${NO_JEKYLL} 파일을 커밋하세요. Jekyll 사이트라면 다시 실행해 다른 페이지를 만드세요.`,
    },
  );
}

function isSpoilt([path, bytes]: [string, Buffer]): boolean {
  const isTemplate = MARKDOWN.test(path) && LIQUID.test(bytes.toString('latin1'));
  return isTemplate || LEFT_OUT.test(path) || FRONT_MATTER.test(bytes.toString('latin1', 0, 100));
}
