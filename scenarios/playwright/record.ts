// For codegen: the plainest locator that finds what the finder found.
import type { Frame, Locator, Page } from '@playwright/test';
import { literal } from '../../gate/evidence/spec-file.js';
import { escapeRegExp } from '../../gate/record/text.js';
import type { Found } from '../inspector/locate.js';
import type { Named, Phrase } from '../steps/command.js';
import type { Recorded } from '../worker/plan.js';

type Role = Parameters<Page['getByRole']>[0];

const AREAS: Role[] = ['listitem', 'row', 'article', 'group', 'radiogroup', 'dialog', 'region', 'form'];

/** A locator, and the source that makes it. */
interface Written {
  locator: Locator;
  code: string;
}
interface Scope {
  locator: Frame | Locator;
  code: string;
}

export async function recordElement(
  frame: Frame,
  { ref, target, type }: Found,
  { name, area }: Named,
): Promise<Recorded> {
  const all = frame.locator('*');
  const found = all.nth(
    await all.evaluateAll((elements, one) => elements.indexOf(__scenario.elementOf(one) as HTMLElement), ref),
  );
  const hasStandIn = target !== ref;
  const [node] = (await found.ariaSnapshotJSON({ depth: 0 })) as [{ role?: Role | 'text'; name?: string }?];
  const exact = { exact: true };
  for (const { locator, code } of await scopesIn(frame, area)) {
    const role = node?.name && node.role !== 'text' ? node.role : undefined;
    const shownName = node?.name ?? name;
    const byText = {
      locator: locator.getByText(shownName, exact),
      code: `${code}.getByText(${literal(shownName)}, { exact: true })`,
    };
    if (hasStandIn && (await byText.locator.count()) === 1) return { code: byText.code, type };
    const forms: Written[] = [
      ...(role
        ? [
            {
              locator: locator.getByRole(role, { name: shownName, exact: true }),
              code: `${code}.getByRole('${role}', { name: ${literal(shownName)}, exact: true })`,
            },
          ]
        : []),
      { locator: locator.getByLabel(name), code: `${code}.getByLabel(${literal(name)})` },
      byText,
    ];
    for (const form of forms)
      if ((await form.locator.count()) === 1 && (await form.locator.and(found).count()) === 1)
        return { code: form.code, type };
  }
  return { code: `page.${String(await found.normalize())}`, type };
}

export async function recordText(frames: Frame[], { text, area, do: verb }: Phrase): Promise<Recorded> {
  const isThere = verb === 'see';
  const scopes = (await Promise.all(frames.map((frame) => scopesIn(frame, area)))).flat();
  const words = wholeWords(text);
  const forms = [
    { match: text, exact: true, source: `${literal(text)}, { exact: true }` },
    { match: words, exact: false, source: String(words) },
    { match: text, exact: false, source: literal(text) },
  ];
  for (const { match, exact, source } of isThere ? forms : [])
    for (const { locator, code } of scopes)
      if ((await locator.getByText(match, { exact }).visible().count()) > 0)
        return { code: `${code}.getByText(${source})` };
  return { code: `${scopes[0]?.code ?? 'page'}.getByText(${String(words)})` };
}

/** Playwright's own text match would find "완료" in "미완료". The text of neighbours is joined with no space. */
function wholeWords(text: string): RegExp {
  const body = escapeRegExp(text.trim()).replace(/\s+/g, '\\s*');
  const before = /^\d/.test(text) ? '(?<!\\d)' : /^[가-힣]/.test(text) ? '(?<![가-힣])' : /^\w/.test(text) ? '\\b' : '';
  return new RegExp(before + body + (/\d$/.test(text) ? '(?![.,]?\\d)' : /\w$/.test(text) ? '\\b' : ''), 'i');
}

async function scopesIn(frame: Frame, area: string | undefined): Promise<Scope[]> {
  const path = frame.parentFrame()
    ? String(await frame.locator(':root').normalize()).replace(/(?<=contentFrame\(\))(?!.*contentFrame).*/, '')
    : '';
  const code = path ? `page.${path}` : 'page';
  if (area === undefined)
    return [
      { locator: frame, code },
      { locator: frame.getByRole('dialog'), code: `${code}.getByRole('dialog')` },
    ];
  const scopes = AREAS.map((role) => ({
    locator: frame.getByRole(role).filter({ hasText: area }),
    code: `${code}.getByRole('${role}').filter({ hasText: ${literal(area)} })`,
  }));
  const beside = {
    locator: frame.getByText(area).locator('..'),
    code: `${code}.getByText(${literal(area)}).locator('..')`,
  };
  const counts = await Promise.all(scopes.map(({ locator }) => locator.count()));
  return [...scopes.filter((_, index) => counts[index] === 1), beside];
}
