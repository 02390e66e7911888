// SARIF 2.1.0, within what GitHub's code scanning takes.
import { createHash } from 'node:crypto';
import type { Log, Result } from 'sarif';
import { cut, oneLine } from '../../config/text.js';
import type { Finding } from '../../gate/findings.js';
import type { CheckedTarget } from './checked.js';
import { placeOf } from './places.js';

export interface SarifTool {
  /** Results of one name replace each other on GitHub, so each command has its own. */
  name: string;
  version: string;
  /** What a rule is about, by its name. */
  descriptions?: ReadonlyMap<string, string>;
  /** A target's name, the same on every machine and every port. */
  nameOf: (target: string) => string;
}

export function renderSarif(checked: readonly CheckedTarget[], tool: SarifTool): string {
  const ruleIds = [...new Set(checked.flatMap(({ findings }) => findings.map(({ rule }) => rule)))].sort();
  // The format wants a state on every result or on none.
  const hasBaseline = checked.some(({ baseline }) => baseline);
  const counts = new Map<string, number>();

  function resultOf(finding: Finding, target: string): Result {
    const { uri, line } = placeOf(finding, target);
    const identity = `${tool.nameOf(target)}\n${finding.fingerprint}`;
    counts.set(identity, (counts.get(identity) ?? 0) + 1);
    const fingerprint = `${createHash('sha256').update(identity).digest('hex').slice(0, 16)}:${counts.get(identity)}`;
    return {
      ruleId: finding.rule,
      ruleIndex: ruleIds.indexOf(finding.rule),
      level: finding.severity,
      message: { text: plain(messageOf(finding, target)) },
      locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }],
      // GitHub reads only the second, and would otherwise make it from a line of the bundle.
      partialFingerprints: { 'cyclegate/v1': fingerprint, primaryLocationLineHash: fingerprint },
      ...(hasBaseline && { baselineState: finding.baseline === 'known' ? 'unchanged' : 'new' }),
      properties: { target },
    };
  }

  const rules = ruleIds.map((id) => {
    const text = plain(tool.descriptions?.get(id) ?? `A finding of the rule ${id}.`);
    return { id, shortDescription: { text: id }, fullDescription: { text: cut(text, 1024) }, help: { text } };
  });
  const troubles = checked.flatMap(({ target, trouble }) =>
    trouble ? { level: 'error' as const, message: { text: plain(`${target}: ${trouble}`) } } : [],
  );
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: tool.name, version: tool.version, rules } },
        invocations: [{ executionSuccessful: troubles.length === 0, toolExecutionNotifications: troubles }],
        // A mended finding is left out. GitHub closes its alert by that, and would keep it open for an `absent` one.
        results: checked.flatMap(({ target, findings }) => findings.map((finding) => resultOf(finding, target))),
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function messageOf({ message, steps }: Finding, target: string): string {
  const numbered = steps.map((step, index) => `${index + 1}. ${oneLine(step)}`);
  return [oneLine(message), ...(steps.length > 0 ? [`On ${oneLine(target)}:`] : []), ...numbered].join('\n');
}

/** Even in plain text, the format takes {0} for a placeholder and [a](b) for a link. */
function plain(text: string): string {
  return text.replace(/[{}]/g, '$&$&').replaceAll('](', '] (');
}
