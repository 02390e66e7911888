// The first half of the assertion guard. It runs nothing, so it comes before an edited spec does.
import ts from 'typescript';
import { sourceOf } from './chain.js';
import { compare, merge, objectionAt, type Objection } from './compare.js';
import { descendantsOf, Names, type Sources } from './names.js';
import { judgeRetargets, type Retarget } from './retarget.js';
import { placeOf, shapesIn, type Place } from './shape.js';
import { shapesOf } from './statements.js';

const SILENCER =
  /@ts-(?:ignore|nocheck|expect-error)|eslint-disable|\/\*\s*(?:eslint|globals?)\s|sourceMappingURL|@jsx/g;

export interface SyntaxReview {
  /** Any one of them refuses the fix. */
  objections: Objection[];
  /** The locators that changed. */
  retargets: Retarget[];
  /** Each assertion, where it was and where it is. */
  pairs: [Place, Place][];
  /** For a person to read, with each locator resolved. */
  assertions: { before: string[]; after: string[] };
}

/** Both sides hold the same files. `options` gives the project's path aliases. */
export function reviewSyntax(before: Sources, after: Sources, options?: ts.CompilerOptions): SyntaxReview {
  const [old, now] = [new Names(before, options), new Names(after, options)];
  const [oldShapes, newShapes] = [shapesOf(old, old), shapesOf(now, old)];
  const [listedBefore = [], listedAfter = []] = [oldShapes, newShapes].map((shapes) => [
    ...new Map(
      [...shapes.values()].flatMap(shapesIn).flatMap(({ claim, node, children: [subject] }) => {
        const { file, line, code } = placeOf(node);
        const { code: name = '', chains: [chain] = [] } = subject?.slot ?? {};
        const text = chain ? code.replace(name.replace(/\s*\n\s*/g, ' '), () => sourceOf(chain)) : code;
        return claim?.isExpect ? [[`${file}:${line}:${text}`, text] as const] : [];
      }),
    ).values(),
  ]);
  const assertions = { before: listedBefore, after: listedAfter };

  const broken = [...old.syntaxErrors, ...now.syntaxErrors].slice(0, 1).map(({ file, start, messageText }) => ({
    file: file.fileName,
    line: file.getLineAndCharacterOfPosition(start).line + 1,
    reason: `${old.syntaxErrors.length > 0 ? 'the original' : 'it'} does not parse: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
  }));
  if (broken.length > 0) return { objections: broken, retargets: [], pairs: [], assertions };

  const compared = merge(
    [...oldShapes].map(([path, shape]) => compare(shape, newShapes.get(path) ?? { ...shape, children: [] })),
  );
  const { objections, retargets } = judgeRetargets(compared.slots);
  const all = [...compared.objections, ...objections, ...now.files.flatMap((file) => newcomersIn(file, old.files))];
  const distinct = new Map(all.map((objection) => [objection.reason, objection]));
  return { objections: [...distinct.values()], retargets, pairs: compared.assertions, assertions };
}

/** What a shape leaves out, and can still do harm: a module to load, and a comment that turns a check off. */
function newcomersIn(file: ts.SourceFile, originals: ts.SourceFile[]): Objection[] {
  const original = originals.find(({ fileName }) => fileName === file.fileName);
  const modulesOf = (source?: ts.SourceFile) =>
    (source ? descendantsOf(source) : [])
      .filter(ts.isImportDeclaration)
      .map(({ moduleSpecifier }) => moduleSpecifier as ts.StringLiteral);
  const known = ['@playwright/test', ...modulesOf(original).map(({ text }) => text)];
  const silencers = (source?: ts.SourceFile) => source?.text.match(SILENCER)?.length ?? 0;
  return [
    ...modulesOf(file)
      .filter(({ text }) => !known.includes(text))
      .map((node) => objectionAt({ node }, `it imports something new: ${node.getText()}`)),
    ...(silencers(file) > silencers(original)
      ? [objectionAt({ node: file }, 'it adds a comment that silences tsc or ESLint')]
      : []),
  ];
}
