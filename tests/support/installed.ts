import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../config/package-root.js';

/**
 * Gives `project` what an install of the tarball would, with no registry: the packed files, and no development package.
 * Resolves with Cyclegate's folder.
 */
export async function installPacked(project: string): Promise<string> {
  // Other tests are running this checkout's build.
  const listing = await execa('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], { cwd: packageRoot });
  const [{ files }]: any[] = Object.values(JSON.parse(listing.stdout));
  const installed = join(project, 'node_modules/cyclegate');
  for (const { path } of files) cpSync(join(packageRoot, path), join(installed, path));

  const { packages } = JSON.parse(readFileSync(join(packageRoot, 'package-lock.json'), 'utf8'));
  for (const [path, { dev }] of Object.entries<any>(packages)) {
    const [from, nested] = [join(packageRoot, path), join(packageRoot, path, 'node_modules')];
    if (path && !dev && existsSync(from))
      cpSync(from, join(project, path), { recursive: true, filter: (source) => source !== nested });
  }
  return installed;
}
