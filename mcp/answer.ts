// What a tool call answers. A model reads it, so it is short.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { messageOf, UserError } from '../config/errors.js';
import { cut, oneLine } from '../config/text.js';
import type { CheckResult, Finding, QaResult } from '../library/api.js';

const MOST = { error: 15, warning: 5, steps: 20 };

export const answerShape = {
  target: z.string(),
  verdict: z.enum(['pass', 'fail']),
  findings: z.array(
    z.object({
      rule: z.string(),
      severity: z.enum(['error', 'warning']),
      message: z.string(),
      steps: z.array(z.string()).describe('What a person does to see it.'),
      file: z.string().optional(),
      line: z.number().optional(),
      baseline: z.enum(['new', 'known']).optional().describe('A known error is only a warning.'),
    }),
  ),
  omitted: z.number().optional().describe('How many more findings there are.'),
  coverage: z.looseObject({}).optional().describe('How much was tried.'),
  brief: z.looseObject({}).optional().describe('The file that keeps the scenarios of the brief, and how each ended.'),
  snapshots: z.looseObject({}).optional().describe('How many screens were compared, and how many saved.'),
  baseline: z.looseObject({}).optional().describe('How many errors are new and known, and which are mended.'),
};

/** A page that fails is an answer like any other. Only a call that could not check is an error. */
export function answerOf(
  result: CheckResult & Pick<QaResult, 'brief' | 'snapshots' | 'baseline'> & { coverage?: object },
): CallToolResult {
  const { target, verdict, findings, coverage, brief, snapshots, baseline } = result;
  const kept = (['error', 'warning'] as const).flatMap((level) =>
    findings.filter(({ severity }) => severity === level).slice(0, MOST[level]),
  );
  const omitted = findings.length - kept.length || undefined;
  const answer = { target, verdict, findings: kept.map(shorten), omitted, coverage, brief, snapshots, baseline };
  return { structuredContent: answer, content: [{ type: 'text', text: JSON.stringify(answer) }] };
}

export function refusalOf(error: unknown): CallToolResult {
  const remedy = error instanceof UserError ? error.remedy : 'Call it again. If it fails again, report it.';
  return { isError: true, content: [{ type: 'text', text: `${cut(messageOf(error), 2000)}\n${remedy}` }] };
}

function shorten({ rule, severity, message, steps, file, line, widths, baseline }: Finding): Finding {
  const half = MOST.steps / 2;
  const skipped = steps.length - MOST.steps;
  const fewer = skipped > 1 ? steps.toSpliced(half, skipped, `(${skipped} more steps)`) : steps;
  return {
    rule,
    severity,
    message: cut(oneLine(message), 400),
    steps: fewer.map((one) => cut(one, 200)),
    file,
    line,
    widths,
    baseline,
  };
}
