import { parse, type Program } from 'acorn';
import { messageOf, textOf } from '../../config/errors.js';
import { say } from '../../language/say.js';
import { fault, lineCounter, type Place } from './fault.js';
import type { Reading, Reference } from './source.js';

/** A handler is the body of a function, as in onclick="return false". */
export type ScriptKind = 'script' | 'module' | 'handler';

export function readScript(code: string, kind: ScriptKind, { file, line }: Place): Reading {
  const lineAt = lineCounter(code, line);
  let program: Program;
  try {
    program = parse(code, {
      ecmaVersion: 'latest',
      sourceType: kind === 'module' ? 'module' : 'script',
      allowReturnOutsideFunction: kind === 'handler',
    });
  } catch (error) {
    const message = say.lint.syntaxError(messageOf(error).replace(/ \(\d+:\d+\)$/, ''));
    return {
      findings: [fault('syntax', message, { file, line: lineAt((error as { pos?: number }).pos ?? 0) })],
      references: [],
    };
  }

  const references = program.body.flatMap((statement): Reference[] => {
    const url = 'source' in statement ? statement.source?.value : undefined;
    // A bare name such as "three" goes through the import map, which is read where it stands.
    if (typeof url !== 'string' || !/^(\.{0,2}\/|https?:)/.test(url)) return [];
    const isData = 'attributes' in statement && statement.attributes.length > 0;
    return [{ url, kind: isData ? 'asset' : 'module', file, line: lineAt(statement.start) }];
  });
  return { findings: [], references };
}

export function readImportMap(json: string, place: Place): Reading {
  try {
    const { imports = {} } = JSON.parse(json) as { imports?: Record<string, unknown> };
    const urls = Object.values(imports).filter((url) => typeof url === 'string');
    const isLocalPrefix = (url: string) => url.endsWith('/') && !url.includes('//');
    return {
      findings: [],
      references: urls.filter((url) => !isLocalPrefix(url)).map((url) => ({ url, kind: 'module', ...place })),
    };
  } catch (error) {
    return { findings: [fault('syntax', say.lint.badImportMap(textOf(error)), place)], references: [] };
  }
}
