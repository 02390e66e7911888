// One app, healthy and with each of its bugs, in every framework. The tests try only a part of this matrix.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { BUGS, buildApp, FRAMEWORKS, type Bug, type Framework } from '../../tests/frameworks/build.js';
import { mismatches } from '../../tests/frameworks/expected.js';
import type { Figure } from '../measure.js';
import { openBuiltGate } from './pages.js';

export default async function frameworks(): Promise<Figure[]> {
  const gate = await openBuiltGate();
  const top = mkdtempSync(join(tmpdir(), 'cg-bench-'));
  const limit = pLimit(2);
  const isMisjudged = async (framework: Framework, bug?: Bug): Promise<boolean> => {
    const folder = join(top, `${framework}-${bug ?? 'healthy'}`);
    await buildApp(framework, bug, folder);
    const wrong = mismatches(bug, (await gate.check(folder)).findings);
    for (const text of wrong) console.log(`  ${bug ?? 'healthy'} in ${framework}: ${text}`);
    return wrong.length > 0;
  };
  try {
    return await Promise.all(
      [undefined, ...BUGS].map(async (bug) => {
        const results = await Promise.all(FRAMEWORKS.map((framework) => limit(isMisjudged, framework, bug)));
        return {
          what: `${bug ?? 'healthy'}: misjudged, of ${FRAMEWORKS.length} frameworks`,
          value: results.filter(Boolean).length,
          atMost: 0,
        };
      }),
    );
  } finally {
    await gate.close();
    rmSync(top, { recursive: true, force: true });
  }
}
