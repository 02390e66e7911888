// The steps that an agent wrote, as source: in a generated spec, and in a module for the scenario runner.
import { dirname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { block, literal, specFile } from '../../gate/evidence/spec-file.js';
import type { LearnedStep } from '../learned.js';
import type { Host } from '../playwright/launch.js';
import { slashed } from '../project/conventions.js';
import { mirrorOf } from '../project/mirror.js';
import { projectOf, readSource, realPathOf, sourcesOf, type Project } from '../project/project.js';

/** `signature` is its parameters after `page`. */
export function functionOf({ code }: LearnedStep, name: string, signature: string[]): string[] {
  const body = code
    .trim()
    .split(/\r?\n/)
    .map((line) => line.trimEnd());
  return block(`async function ${name}(${['page: Page', ...signature].join(', ')}): Promise<void> {`, body, '}');
}

/** The page objects of these steps, as `file` would import them. */
export function importsOf(
  steps: LearnedStep[],
  file: string,
  root: string,
  { compilerOptions = {} }: Project,
): string[] {
  const needsExtension = /^Node(1|2|Next)/.test(ts.ModuleKind[compilerOptions.module ?? ts.ModuleKind.Preserve]);
  const lines = steps
    .flatMap(({ imports }) => imports)
    .map(({ name, from }) => {
      const path = resolve(realPathOf(root), from);
      const way = slashed(relative(dirname(file), path)).replace(/\.([cm]?)ts$/, (_, kind: string) =>
        needsExtension || kind ? `.${kind}js` : '',
      );
      const isDefault = new RegExp(`export default (class |function )?${name}\\b`).test(readSource(path));
      return `import ${isDefault ? name : `{ ${name} }`} from ${literal(way.startsWith('../') ? way : `./${way}`)};`;
    });
  return [...new Set(lines)];
}

/** It lies in a mirror of the workspace, and is a module or CommonJS as the page objects beside it are. */
export function writeStepsModule(steps: LearnedStep[], host: Host): string {
  const { root } = host.workspace;
  const file = join(realPathOf(root), 'cyclegate-steps.ts');
  const project = projectOf(file, root);
  const text = specFile(
    ['expect', 'type Page'],
    [
      ...importsOf(steps, file, root, project),
      ...steps.flatMap((step, index) => functionOf(step, `step${index}`, step.parameters)),
      `export const steps = { ${steps.map(({ phrase }, index) => `[${literal(phrase)}]: step${index}`).join(', ')} };`,
    ],
  );
  const path = mirrorOf(sourcesOf(file, project, text), project, host).pathOf(file);
  const format = ts.getImpliedNodeFormatForFile(path, undefined, ts.sys, { module: ts.ModuleKind.NodeNext });
  return format === ts.ModuleKind.ESNext ? pathToFileURL(path).href : path;
}
