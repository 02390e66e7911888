// A sleep before an assertion of absence is all the time that the thing has to appear, so it may only grow.
import ts from 'typescript';
import type { Value } from './chain.js';
import type { Shaping } from './expressions.js';
import { descendantsOf, methodCall } from './names.js';
import type { Shape } from './shape.js';

/** How long each sleep in a statement lasts. */
export function sleepsIn(statement: ts.Statement, { values, args }: Shaping): Value[] {
  if (!ts.isExpressionStatement(statement)) return [];
  return descendantsOf(statement)
    .filter(ts.isCallExpression)
    .flatMap((call) => {
      const isTimer = call.expression.getText() === 'setTimeout';
      const time = isTimer ? call.arguments[1] : methodCall(call)?.method === 'waitForTimeout' && call.arguments[0];
      const isAwaited = ts.isAwaitExpression(statement.expression);
      return (isAwaited && time && values.valueOf(time, args)) || [];
    });
}

/** A time that is no plain number must stay as it is written. */
export function sleepsLess(olds: Shape[], nows: Shape[]): boolean {
  const [old = [], now = []] = [olds, nows].map((shapes) => shapes.flatMap(({ sleeps = [] }) => sleeps));
  const total = (sleeps: Value[]) =>
    sleeps.reduce((sum, { constant }) => sum + (typeof constant === 'number' ? constant : 0), 0);
  const isLost = ({ constant, source }: Value) => constant === undefined && !now.some((one) => one.source === source);
  return total(now) < total(old) || old.some(isLost);
}
