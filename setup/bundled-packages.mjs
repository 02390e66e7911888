/**
 * @typedef {object} BundledPackage
 * @property {string} name
 * @property {'cjs' | 'esm'} format only an ES module can share its code among several exports
 * @property {string[]} [exports] the paths in it that are imported, if they are other than "." alone
 * @property {string[]} [external] packages that it imports at run time, and does not hold
 * @property {{ folder: string, names: RegExp }} [reads] files that it expects beside its code
 */

/**
 * Development packages that the product needs too. Installed whole, they would double its size.
 * @type {BundledPackage[]}
 */
export const BUNDLED_PACKAGES = [
  { name: 'typescript', format: 'cjs', reads: { folder: 'lib', names: /^lib\.(.+\.)?d\.ts$/ } },
  // ESLint asks for jiti only to read a config in TypeScript, and then the project has to bring it.
  { name: 'eslint', format: 'cjs', external: ['jiti'] },
  // ESLint loads these two for an .eslintrc, in a way that esbuild cannot follow.
  { name: 'espree', format: 'cjs' },
  { name: 'js-yaml', format: 'cjs' },
  { name: 'typescript-eslint', format: 'cjs', external: ['typescript', 'jiti'] },
  { name: 'webdriver', format: 'esm' },
  {
    name: '@modelcontextprotocol/sdk',
    format: 'esm',
    exports: [
      './client/index.js',
      './client/stdio.js',
      './server/mcp.js',
      './server/stdio.js',
      './inMemory.js',
      './types.js',
    ],
    external: ['zod'],
  },
  // The paths beyond the first are for the MCP SDK.
  { name: 'zod', format: 'esm', exports: ['.', './v3', './v4', './v4-mini'] },
];
