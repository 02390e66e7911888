// What the gate saw, as an agent is shown it.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { asData } from '../agents/prompts.js';
import { cut } from '../config/text.js';
import { writePage } from '../gate/lint/page.js';
import { withoutSecrets } from '../gate/lint/secrets.js';
import type { Picture } from '../gate/result.js';
import type { RunFinding } from '../store/run-record.js';
import { need, type Run } from './stage.js';

const MOST_FINDINGS = 12;
const MOST_PICTURES = 8;

/** Each with its steps, its lines of source and the page's state there. Errors come first. */
export function describeFindings({ gateResult }: Run, findings: RunFinding[]): string {
  const described = findings
    .toSorted((a, b) => a.severity.localeCompare(b.severity))
    .slice(0, MOST_FINDINGS)
    .map((finding) => {
      const { rule, severity, message, steps, file, line } = finding;
      const at = gateResult?.findings.findIndex((other) => other.rule === rule && other.message === message) ?? -1;
      const { source, state } = gateResult?.evidence[at] ?? {};
      return [
        `${rule} (${severity})${file ? ` at ${file}${line ? `:${line}` : ''}` : ''}: ${cut(message, 600)}`,
        ...steps.map((step, index) => `  Step ${index + 1}: ${step}`),
        ...(state ? [`  The page then: ${JSON.stringify(state)}`] : []),
        ...(severity === 'error' ? (source?.lines ?? []) : []).map(({ number, text }) => `  ${number} | ${text}`),
      ].join('\n');
    });
  return asData('findings', described.join('\n\n') || 'None.');
}

/** The way to each error in order, or for a page without one its first screens. */
export function picturesOf({ gateResult }: Run): { paths: string[]; captions: string } {
  const isError = (index: number): boolean => gateResult?.findings[index]?.severity === 'error';
  const toErrors = gateResult?.evidence.flatMap(({ pictures }, index) => (isError(index) ? pictures : [])) ?? [];
  const pictures: Picture[] = (toErrors.length > 0 ? toErrors : (gateResult?.firstScreens ?? [])).slice(
    0,
    MOST_PICTURES,
  );
  const captions = pictures.map(({ step }, index) => `${index + 1}. ${step}`).join('\n');
  return { paths: pictures.map(({ path }) => path), captions: asData('screenshots', captions || 'None.') };
}

/** A new folder with the page in it, which an agent may read or change. */
export function copyOfPage(run: Run): string {
  const folder = mkdtempSync(join(run.scratch, 'page-'));
  writePage(withoutSecrets(need(run, 'files'), run.workspace.secrets), folder);
  return folder;
}
