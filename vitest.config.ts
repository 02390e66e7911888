import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';

const root = import.meta.dirname;

/** A test that imports the source gets its build, which the global set-up makes. That is what ships, and it runs faster. */
const importTheBuild: Plugin = {
  name: 'import-the-build',
  enforce: 'pre',
  resolveId(specifier, importer) {
    if (!importer || !specifier.startsWith('.') || importer.endsWith('global-setup.ts')) return undefined;
    const built = join(root, 'dist', relative(root, join(dirname(importer), specifier)));
    return existsSync(built) ? built : undefined;
  },
};

export default defineConfig({
  plugins: [importTheBuild],
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    setupFiles: 'tests/support/worker-setup.ts',
    server: { deps: { external: [/\/dist\//] } },
    // Generous, because these only stop a hung test. Speed is measured in bench/.
    testTimeout: 240_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    maxConcurrency: 2,
  },
});
