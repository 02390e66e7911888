// The forms in which a name is given its value.
import ts from 'typescript';
import { bare, isAssignment } from './names.js';

export function initializerOf(definition: ts.Node): ts.Expression | undefined {
  if (isAssignment(definition)) return definition.right;
  if (ts.isShorthandPropertyAssignment(definition)) return definition.name;
  const hasOne =
    ts.isVariableDeclaration(definition) || ts.isPropertyDeclaration(definition) || ts.isPropertyAssignment(definition);
  return hasOne ? definition.initializer : undefined;
}

export function functionIn(definition: ts.Node): ts.FunctionLikeDeclaration | undefined {
  if (ts.isFunctionDeclaration(definition) || ts.isMethodDeclaration(definition)) return definition;
  const value = initializerOf(definition);
  return value && (ts.isArrowFunction(value) || ts.isFunctionExpression(value)) ? value : undefined;
}

/** `let total;` or `readonly total: Locator;`, but not the variable of a loop or a catch. */
export function isEmptyDeclaration(node: ts.Node): boolean {
  const isOwnStatement = ts.isVariableDeclaration(node) && ts.isVariableStatement(node.parent.parent);
  return (isOwnStatement || ts.isPropertyDeclaration(node)) && !node.initializer;
}

/** `a`, `this.a.b` */
export function isPath(node: ts.Expression): boolean {
  if (ts.isPropertyAccessExpression(node)) return isPath(bare(node.expression));
  return ts.isIdentifier(node) || node.kind === ts.SyntaxKind.ThisKeyword || node.kind === ts.SyntaxKind.NullKeyword;
}
