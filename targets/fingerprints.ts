import { createHash } from 'node:crypto';
import { stableText } from '../gate/evidence/stable-text.js';
import type { Finding } from '../gate/findings.js';
import type { Evidence } from '../gate/result.js';
import type { Where } from '../scenarios/playwright/events.js';

export type Identified = Finding & { fingerprint: string };

/** Faults that cannot be told apart are numbered, so that one more of them is still new. */
export function withFingerprints(findings: readonly Finding[], evidence: readonly Evidence[] = []): Identified[] {
  const counts = new Map<string, number>();
  return findings.map((finding, index) => {
    const identity = evidence[index]?.identity ?? identityInWords(finding);
    const hash = createHash('sha256').update(`${finding.rule}\n${identity}`).digest('hex').slice(0, 16);
    const count = (counts.get(hash) ?? 0) + 1;
    counts.set(hash, count);
    return { ...finding, fingerprint: count > 1 ? `${hash}-${count}` : hash };
  });
}

/** For what no rule of the browser gate has sighted: a scenario, a snapshot, a finding of lint. */
function identityInWords({ rule, steps, file = '', device, group, ...finding }: Finding & Where): string {
  // Tomorrow the scenario may fall to another device of its group.
  const message = group ? finding.message.replace(`[${device}]`, () => `[${group}]`) : finding.message;
  const step = steps.at(-1);
  // After the scenario's name and its step comes what the page showed instead.
  if (rule === 'scenario' && step) return `${message.split(`: ${step}`)[0]}\n${step}`;
  return `${stableText(`/${file}`)}\n${stableText(message)}`;
}
