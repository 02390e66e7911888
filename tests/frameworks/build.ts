// Builds the reading list as it would be published: one minified bundle, with its source map.
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

export const FRAMEWORKS = ['plain', 'react', 'vue', 'svelte'] as const;
export const BUGS = ['no-handler', 'wrong-variable', 'busy', 'untickable', 'throws', 'nan', 'lost-ticks'] as const;
export type Framework = (typeof FRAMEWORKS)[number];
export type Bug = (typeof BUGS)[number];

const APP = fileURLToPath(new URL('app', import.meta.url));

/** Without a bug, the app is healthy. */
export async function buildApp(framework: Framework, bug: Bug | undefined, folder: string): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: [join(APP, framework, 'main.js')],
    // Sources are named from the output's folder, so this keeps the checkout's own path out of the map.
    outdir: APP,
    write: false,
    bundle: true,
    minify: true,
    sourcemap: true,
    jsx: 'automatic',
    conditions: ['production'],
    define: {
      BUG: JSON.stringify(bug ?? ''),
      'process.env.NODE_ENV': '"production"',
      __VUE_OPTIONS_API__: 'false',
      __VUE_PROD_DEVTOOLS__: 'false',
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: 'false',
    },
    plugins: [compiler(/\.vue$/, compileVue), compiler(/\.svelte$/, compileSvelte)],
  });
  await mkdir(folder, { recursive: true });
  await copyFile(join(APP, 'index.html'), join(folder, 'index.html'));
  for (const { path, contents } of outputFiles) await writeFile(join(folder, basename(path)), contents);
}

type Compile = (source: string, filename: string) => Promise<{ code: string; map: unknown }>;

function compiler(filter: RegExp, compile: Compile): Plugin {
  return {
    name: compile.name,
    setup: (bundler) =>
      bundler.onLoad({ filter }, async ({ path }) => {
        const { code, map } = await compile(await readFile(path, 'utf8'), basename(path));
        const encoded = Buffer.from(JSON.stringify(map)).toString('base64');
        return { contents: `${code}\n//# sourceMappingURL=data:application/json;base64,${encoded}` };
      }),
  };
}

async function compileVue(source: string, filename: string): ReturnType<Compile> {
  const { compileScript, parse } = await import('vue/compiler-sfc');
  const { descriptor, errors } = parse(source, { filename });
  if (errors[0]) throw errors[0];
  const { content, map } = compileScript(descriptor, { id: filename, isProd: true, inlineTemplate: true });
  return { code: content, map };
}

async function compileSvelte(source: string, filename: string): ReturnType<Compile> {
  const { compile } = await import('svelte/compiler');
  return compile(source, { filename }).js;
}
