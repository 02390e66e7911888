import { readFile } from 'node:fs/promises';
import { escapeHtml } from '../../config/text.js';
import type { Finding } from '../../gate/findings.js';
import type { Evidence, Picture } from '../../gate/result.js';
import type { Catalog } from '../../language/languages.js';

export function specName({ rule }: Finding, index: number): string {
  return `${index + 1}-${rule}.spec.ts`;
}

export async function renderFinding(
  finding: Finding,
  evidence: Evidence | undefined,
  index: number,
  words: Catalog['report'],
): Promise<string> {
  const { rule, severity, message, steps, file, line } = finding;
  const place = file ? ` <span class="place">${escapeHtml(file)}:${line}</span>` : '';
  const heading = `<code class="rule">${escapeHtml(rule)}</code>${place}<span class="message">${escapeHtml(message)}</span>`;
  const body = [
    await renderRun(steps, evidence?.pictures ?? [], words),
    ...(await Promise.all(evidence?.comparisons?.map((pictures) => renderComparison(pictures, words)) ?? [])),
    await renderContrast(evidence?.contrast, words),
    renderSource(evidence?.source),
    evidence?.spec ? renderSpec(evidence.spec, specName(finding, index), words) : '',
  ];
  return `<details class="finding ${severity}"${severity === 'error' ? ' open' : ''}><summary>${heading}</summary>\n${body.join('\n')}</details>`;
}

async function renderRun(steps: string[], pictures: Picture[], words: Catalog['report']): Promise<string> {
  const film = await Promise.all(pictures.map((picture) => renderPicture(picture, words)));
  const list = `<ol>${steps.map((step) => `<li>${escapeHtml(step)}</li>`).join('')}</ol>`;
  return film.length > 0 ? `${list}\n<div class="film" tabindex="0">${film.join('')}</div>` : list;
}

async function renderComparison(pictures: Picture[], words: Catalog['report']): Promise<string> {
  const figures = await Promise.all(pictures.map((picture) => renderPicture(picture, words)));
  return `<div class="comparison">${figures.join('')}</div>`;
}

async function renderContrast(contrast: Evidence['contrast'], words: Catalog['report']): Promise<string> {
  if (!contrast) return '';
  const { label, steps, picture } = contrast;
  return `<h3>${words.toCompare}: ${escapeHtml(label)}</h3>${await renderRun(steps, picture ? [picture] : [], words)}`;
}

export async function renderPicture({ path, step }: Picture, words: Catalog['report']): Promise<string> {
  const data = await readFile(path, 'base64').catch(() => undefined);
  if (data === undefined) return '';
  return `<figure><img src="data:image/png;base64,${data}" alt="${words.afterStep}"><figcaption>${escapeHtml(step)}</figcaption></figure>`;
}

function renderSource(source: Evidence['source']): string {
  if (!source?.lines.length) return '';
  const rows = source.lines.map(({ number, text }) => {
    const row = `${String(number).padStart(4)}  ${escapeHtml(text)}`;
    return number === source.line ? `<mark>${row}</mark>` : row;
  });
  return `<pre tabindex="0"><code>${rows.join('\n')}</code></pre>`;
}

function renderSpec(spec: string, name: string, words: Catalog['report']): string {
  return `<details class="spec"><summary>${words.spec}: <code>npx playwright test ${name}</code></summary>
<pre tabindex="0"><code>${escapeHtml(spec)}</code></pre></details>`;
}
