// The report of one check: a single HTML file that needs nothing beside it.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packageRoot } from '../../config/package-root.js';
import { escapeHtml } from '../../config/text.js';
import type { GateResult } from '../../gate/index.js';
import type { BriefedResult } from '../../scenarios/brief/result.js';
import { replaceOutputs } from '../../store/outputs.js';
import { renderBaseline } from './baseline.js';
import { renderBrief } from './brief.js';
import { renderDealings } from './dealings.js';
import { renderFinding, renderPicture, specName } from './finding.js';

/** Also writes the test of each error beside the report. Returns the report's path. */
export async function writeRunReport(
  result: BriefedResult,
  folder: string,
  warn: (text: string) => void = () => undefined,
): Promise<string> {
  await mkdir(folder, { recursive: true });
  const report = join(folder, 'report.html');
  const files = new Map([[report, await render(result)]]);
  for (const [index, finding] of result.findings.entries()) {
    const spec = result.evidence[index]?.spec;
    if (spec) files.set(join(folder, specName(finding, index)), spec);
  }
  await replaceOutputs([...files.keys()], warn, () =>
    Promise.all([...files].map(([path, text]) => writeFile(path, text))),
  );
  return report;
}

async function render(result: BriefedResult): Promise<string> {
  const { target, verdict, findings, evidence } = result;
  const cards = await Promise.all(findings.map((finding, index) => renderFinding(finding, evidence[index], index)));
  const groups = findings.map(({ severity, baseline }) => (baseline === 'known' ? baseline : severity));
  const section = (group: string, title: string): string => {
    const own = cards.filter((_, index) => groups[index] === group);
    return own.length === 0
      ? ''
      : `<section><h2>${title} <span class="count">${own.length}</span></h2>\n${own.join('\n')}</section>`;
  };
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${verdict === 'pass' ? 'Pass' : 'Fail'}: ${escapeHtml(target)}</title>
<link rel="icon" href="data:,">
<style>
${await readFile(join(packageRoot, 'report/run/report.css'), 'utf8')}</style>
</head>
<body>
<main>
<header>
<p class="verdict ${verdict}">${verdict}</p>
<h1>${escapeHtml(target)}</h1>
<p>${summaryOf(result)}</p>
</header>
${renderFigures(result)}
${section('error', result.baseline ? 'New errors' : 'Errors')}
${section('known', 'Known errors')}
${renderBaseline(result.baseline)}
${section('warning', 'Warnings')}
${renderBrief(result.brief)}
${renderDealings(result.coverage)}
${await renderReach(result)}
</main>
</body>
</html>
`;
}

function summaryOf({ findings, baseline }: GateResult): string {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return `Nothing ${baseline?.known ? 'new ' : ''}was found that blocks this page.`;
  const isOne = errors.length === 1;
  const count = isOne ? 'One fault blocks this page.' : `${errors.length} faults block this page.`;
  // A scenario is run once, and not replayed.
  if (errors.some(({ rule }) => rule === 'scenario')) return count;
  return `${count} ${isOne ? 'It' : 'Each'} showed again on a fresh page.`;
}

function renderFigures({ coverage: { actions, states, controls, screens, code } }: GateResult): string {
  const figures = {
    actions,
    [states === 1 ? 'state reached' : 'states reached']: states,
    'controls used': `${controls.tried} of ${controls.found}`,
    ...(screens && { 'screens seen at every width': `${screens.swept} of ${screens.found}` }),
    'of the code ran': code === null ? '–' : `${Math.round(code * 100)}%`,
  };
  const items = Object.entries(figures).map(([label, value]) => `<li><b>${value}</b> ${label}</li>`);
  return `<ul class="figures">${items.join('')}</ul>`;
}

async function renderReach({ coverage, states, firstScreens }: GateResult): Promise<string> {
  const list = (items: string[]): string => `<ol>${items.map((item) => `<li>${escapeHtml(item)}</li>`).join('')}</ol>`;
  const pictures = await Promise.all(firstScreens.map(({ path, step }) => renderPicture(path, step)));
  const budget = coverage.outOfBudget
    ? '<p class="notice">The budget ran out while there were still things to try. Raise <code>gate.maxActions</code> or <code>gate.maxSeconds</code> to go further.</p>'
    : '';
  const notReached = coverage.notReached.length > 0 ? `<h3>Seen but not used</h3>${list(coverage.notReached)}` : '';
  return `<section><h2>What was explored</h2>
${budget}
<div class="film" tabindex="0">${pictures.join('')}</div>
${notReached}
<h3>States, by the step that first led to each</h3>${list(states.slice(0, 100))}
</section>`;
}
