// What the code of a step that an agent wrote may consist of. It is checked before it is ever run.
import ts from 'typescript';
import { cut, oneLine } from '../../config/text.js';
import { ACTS, MATCHERS, NARROWS, NAVIGATES } from '../guard/api.js';
import { descendantsOf, isUse, methodCall, unawaited } from '../guard/names.js';
import type { LearnedStep } from '../learned.js';

const BY_WHAT_USERS_SEE = ['getByRole', 'getByLabel', 'getByText', 'getByPlaceholder', 'getByAltText', 'getByTitle'];
const PROPERTIES = new Set([
  ...BY_WHAT_USERS_SEE,
  ...NARROWS,
  ...ACTS,
  ...MATCHERS,
  ...NAVIGATES,
  'not',
  'keyboard',
  'length',
  'slice',
]);
const GLOBALS = ['page', 'expect', 'String', 'Number', 'RegExp'];

const SYNTAX = new Set(
  (
    'Block ExpressionStatement VariableStatement VariableDeclarationList VariableDeclaration ForOfStatement ' +
    'ArrayBindingPattern BindingElement AwaitExpression CallExpression NewExpression PropertyAccessExpression ' +
    'ObjectLiteralExpression PropertyAssignment ShorthandPropertyAssignment ArrayLiteralExpression Identifier ' +
    'StringLiteral NumericLiteral RegularExpressionLiteral NoSubstitutionTemplateLiteral TemplateExpression ' +
    'TemplateHead TemplateMiddle TemplateTail TemplateSpan TrueKeyword FalseKeyword ParenthesizedExpression'
  )
    .split(' ')
    .map((name) => ts.SyntaxKind[name as keyof typeof ts.SyntaxKind]),
);

/** Why the step cannot be used, if so. `pageObjects` has the text of each, by its path from the workspace. */
export function faultOfStep(step: LearnedStep, pageObjects: Map<string, string>): string | undefined {
  const stranger = step.imports.find(({ name, from }) => !pageObjects.get(from)?.includes(name));
  if (stranger) return `${stranger.name} from "${stranger.from}" is none of the project's page objects.`;
  const text = `async function step() {\n${step.code}\n}`;
  const [wrapper, ...escaped] = ts.createSourceFile('step.ts', text, ts.ScriptTarget.Latest, true).statements;
  const isSound = ts.transpileModule(text, { reportDiagnostics: true }).diagnostics?.length === 0;
  const body =
    wrapper && ts.isFunctionDeclaration(wrapper) && escaped.length === 0 && isSound ? wrapper.body : undefined;
  if (!body || body.end !== text.length || body.statements.length === 0) return 'The code is not a list of statements.';
  if (/@ts-|eslint/.test(step.code)) return 'The code silences tsc or ESLint.';

  const nodes = descendantsOf(body);
  const locals = nodes.flatMap((node) =>
    ts.isVariableDeclaration(node) || ts.isBindingElement(node) ? node.name.getText() : [],
  );
  const own = [...step.parameters, ...locals, ...step.imports.map(({ name }) => name)];
  const clash = own.find(
    (name) => GLOBALS.includes(name) || name in globalThis || /^(require|module|exports|test)$/.test(name),
  );
  if (clash) return `"${clash}" is taken. Give it another name.`;
  const members = new Set(step.imports.flatMap(({ from }) => membersIn(pageObjects.get(from) ?? '')));
  const wrong = nodes.find((node) => !isAllowed(node, [...GLOBALS, ...own], members));
  return (
    wrong &&
    `\`${cut(oneLine(wrong.getText()), 80)}\` is not allowed. Await actions and assertions on role, label and text locators, or page objects.`
  );
}

function isAllowed(node: ts.Node, names: string[], members: Set<string>): boolean {
  if (ts.isIdentifier(node)) return isUse(node) ? names.includes(node.text) : node.text !== 'force';
  if (ts.isPropertyAccessExpression(node))
    return PROPERTIES.has(node.name.text) ? node.name.text !== 'setInputFiles' : members.has(node.name.text);
  if (ts.isExpressionStatement(node))
    return ts.isAwaitExpression(node.expression) && ts.isCallExpression(unawaited(node.expression));
  if (ts.isPropertyAssignment(node)) return ts.isIdentifier(node.name);
  const call = methodCall(node);
  const address = call?.method === 'goto' ? call.args[0] : undefined;
  return address
    ? /^['"`]\.?\/(?![/\\$])/.test(address.getText()) && ts.isStringLiteralLike(address)
    : SYNTAX.has(node.kind);
}

/** Without `page`, through which all of Playwright could be reached under another name. */
function membersIn(text: string): string[] {
  return descendantsOf(ts.createSourceFile('page.ts', text, ts.ScriptTarget.Latest, true))
    .filter(
      (node) =>
        ts.isClassElement(node) ||
        ts.isObjectLiteralElement(node) ||
        (ts.isPropertyAccessExpression(node) && node.expression.getText() === 'this'),
    )
    .flatMap((node) => (node as ts.NamedDeclaration).name?.getText() ?? [])
    .filter((name) => name !== 'page');
}
