// The report of one check: a single HTML file that needs nothing beside it.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Warn } from '../../config/errors.js';
import { packageRoot } from '../../config/package-root.js';
import { escapeHtml } from '../../config/text.js';
import type { GateResult } from '../../gate/index.js';
import { CATALOGS, type Catalog, type Language } from '../../language/languages.js';
import { inLanguage } from '../../language/translations.js';
import type { BriefedResult } from '../../scenarios/brief/result.js';
import { replaceOutputs } from '../../store/outputs.js';
import { renderBaseline } from './baseline.js';
import { renderBrief } from './brief.js';
import { renderWrites } from './writes.js';
import { renderFinding, renderPicture, specName } from './finding.js';

/** Also writes the test of each error beside the report. Returns the report's path. */
export async function writeRunReport(
  result: BriefedResult,
  folder: string,
  language: Language,
  warn: Warn = () => undefined,
): Promise<string> {
  await mkdir(folder, { recursive: true });
  const report = join(folder, 'report.html');
  const files = new Map([[report, await render(inLanguage(result, language), language)]]);
  for (const [index, finding] of result.findings.entries()) {
    const spec = result.evidence[index]?.spec;
    if (spec) files.set(join(folder, specName(finding, index)), spec);
  }
  await replaceOutputs([...files.keys()], warn, () =>
    Promise.all([...files].map(([path, text]) => writeFile(path, text))),
  );
  return report;
}

async function render(result: BriefedResult, language: Language): Promise<string> {
  const words = CATALOGS[language].report;
  const { target, verdict, findings, evidence } = result;
  const cards = await Promise.all(
    findings.map((finding, index) => renderFinding(finding, evidence[index], index, words)),
  );
  const groups = findings.map(({ severity, baseline }) => (baseline === 'known' ? baseline : severity));
  const section = (group: string, title: string): string => {
    const own = cards.filter((_, index) => groups[index] === group);
    return own.length === 0
      ? ''
      : `<section><h2>${title} <span class="count">${own.length}</span></h2>\n${own.join('\n')}</section>`;
  };
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${words.verdicts[verdict]}: ${escapeHtml(target)}</title>
<link rel="icon" href="data:,">
<style>
${await readFile(join(packageRoot, 'report/run/report.css'), 'utf8')}</style>
</head>
<body>
<main>
<header>
<p class="verdict ${verdict}">${words.verdicts[verdict].toLowerCase()}</p>
<h1>${escapeHtml(target)}</h1>
<p>${summaryOf(result, words)}</p>
</header>
${renderFigures(result, words)}
${section('error', result.baseline ? words.newErrors : words.errors)}
${section('known', words.knownErrors)}
${renderBaseline(result.baseline, words)}
${section('warning', words.warnings)}
${renderBrief(result.brief, words)}
${renderWrites(result.coverage, words)}
${await renderReach(result, words)}
</main>
</body>
</html>
`;
}

function summaryOf({ findings, baseline }: GateResult, words: Catalog['report']): string {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return baseline?.known ? words.nothingNew : words.nothingFound;
  const count = words.blocked(errors.length);
  // A scenario is run once, and not replayed.
  if (errors.some(({ rule }) => rule === 'scenario')) return count;
  return `${count} ${words.replayed(errors.length)}`;
}

function renderFigures(
  { coverage: { actions, states, controls, screens, code } }: GateResult,
  words: Catalog['report'],
): string {
  const figures = {
    [words.actions]: actions,
    [words.states(states)]: states,
    [words.controls]: words.share(controls.tried, controls.found),
    ...(screens && { [words.screens]: words.share(screens.swept, screens.found) }),
    [words.code]: code === null ? '–' : `${Math.round(code * 100)}%`,
  };
  const items = Object.entries(figures).map(([label, value]) => `<li><b>${value}</b> ${label}</li>`);
  return `<ul class="figures">${items.join('')}</ul>`;
}

async function renderReach({ coverage, states, firstScreens }: GateResult, words: Catalog['report']): Promise<string> {
  const list = (items: string[]): string => `<ol>${items.map((item) => `<li>${escapeHtml(item)}</li>`).join('')}</ol>`;
  const pictures = await Promise.all(firstScreens.map((picture) => renderPicture(picture, words)));
  const budget = coverage.outOfBudget ? `<p class="notice">${words.outOfBudget}</p>` : '';
  const notReached = coverage.notReached.length > 0 ? `<h3>${words.notReached}</h3>${list(coverage.notReached)}` : '';
  return `<section><h2>${words.explored}</h2>
${budget}
<div class="film" tabindex="0">${pictures.join('')}</div>
${notReached}
<h3>${words.statesByStep}</h3>${list(states.slice(0, 100))}
</section>`;
}
