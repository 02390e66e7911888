// Whether a page keeps its verdict when its code is spelled another way.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import pLimit from 'p-limit';
import type { Figure } from '../measure.js';
import { errorRulesOf, openBuiltGate, pages } from './pages.js';
import { minify, pad } from './rewrite.js';

const REWRITES = { minified: minify, 'behind 1 MB': pad };

export default async function spelling(): Promise<Figure[]> {
  const gate = await openBuiltGate();
  const top = mkdtempSync(join(tmpdir(), 'cg-bench-'));
  const limit = pLimit(2);
  const verdictOf = async (folder: string) => errorRulesOf(await limit(() => gate.check(folder))).join(', ') || 'pass';
  try {
    const asWritten = await Promise.all(pages.map(verdictOf));
    const figures: Figure[] = [
      {
        what: `pages blocked as written, of ${pages.length}`,
        value: asWritten.filter((verdict) => verdict !== 'pass').length,
      },
    ];
    for (const [name, rewrite] of Object.entries(REWRITES)) {
      const differs = await Promise.all(
        pages.map(async (page, index) => {
          const copy = mkdtempSync(join(top, 'page-'));
          cpSync(page, copy, {
            recursive: true,
            dereference: true,
            filter: (path) => path !== join(page, 'index.html'),
          });
          writeFileSync(join(copy, 'index.html'), rewrite(readFileSync(join(page, 'index.html'), 'utf8')));
          const verdict = await verdictOf(copy);
          if (verdict !== asWritten[index])
            console.log(`  ${basename(page)}: ${asWritten[index]}; ${name}: ${verdict}`);
          return verdict !== asWritten[index];
        }),
      );
      figures.push({ what: `pages whose verdict differs, ${name}`, value: differs.filter(Boolean).length, atMost: 0 });
    }
    return figures;
  } finally {
    await gate.close();
    rmSync(top, { recursive: true, force: true });
  }
}
