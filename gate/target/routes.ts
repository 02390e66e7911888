// Tells a single-page app's own route from a link to a page that is missing, by where the app itself has gone.

export class Routes {
  readonly #visited = new Set<string>();

  /** `hasFile` says whether the folder itself answers a path. */
  constructor(private readonly hasFile: (path: string) => Promise<boolean>) {}

  add(path: string): void {
    this.#visited.add(normalize(path));
  }

  /** For a path that no file answers. */
  async includes(path: string): Promise<boolean> {
    if (this.#visited.has(normalize(path))) return true;
    const hasExtensionOrIsHidden = /\.[^/]*$|\/\./.test(normalize(path));
    if (hasExtensionOrIsHidden) return false;
    // A jump to #top on a real page stays in its document too, so only a path with no file shows that the app routes.
    for (const visited of this.#visited) if (!(await this.hasFile(visited))) return true;
    return false;
  }
}

const normalize = (path: string): string => path.replace(/%2e/gi, '.').replace(/\/+$/, '');
