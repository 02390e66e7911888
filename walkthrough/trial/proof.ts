// What comes with a confirmed lead: its steps, a picture, and a Playwright test that fails on it.
import type { Suspicion } from '../../gate/rules/shared/rule.js';
import { save } from '../../gate/evidence/present.js';
import { codeFor } from '../../gate/evidence/spec-steps.js';
import { specFor } from '../../gate/evidence/spec.js';
import { describeStep, describeSteps } from '../../gate/record/describe.js';
import { actionsOf } from '../../gate/record/trail.js';
import { oneLine } from '../../config/text.js';
import { mask, type Secret } from '../../config/secrets.js';
import type { Trial } from '../lead.js';
import type { Sighting } from './belonging.js';
import type { Witness } from './witness.js';

export interface Keeping {
  reportDir: string;
  keptAt?: string;
  secrets: Secret[];
}

export async function prove(sighting: Sighting, name: string, witness: Witness, keeping: Keeping): Promise<Trial> {
  const { fault, use } = sighting;
  const { reportDir, keptAt, secrets } = keeping;
  const steps = use.trail.steps.slice(0, fault.step + 1);
  const spec = await save(reportDir, `${name}.spec.ts`, Buffer.from(mask(specOf(sighting, witness, keptAt), secrets)));
  witness.drawing = true;
  const picture =
    fault.rule !== 'hang' && (await witness.walk(use.trail, actionsOf(steps)), await witness.screenshot());
  witness.drawing = false;
  return {
    ...{ status: 'confirmed', reason: fault.message, rule: fault.rule },
    ...{ steps: describeSteps(use.trail.screen, steps), spec },
    ...(picture && { screenshot: await save(reportDir, `${name}.png`, picture) }),
  };
}

function specOf({ fault, use: { trail } }: Sighting, { options, epoch }: Witness, keptAt: string | undefined): string {
  const { site, settings } = options;
  const setting = { site: { ...site, folder: site.folder && (keptAt ?? site.folder) }, settings, epoch };
  const { assertion, step } = fault;
  const { before, after = [] } = assertion ?? {};
  // For a fault of its own, the gate writes the way there, which ends by asserting that the page still answers.
  const suspicion = assertion ? { ...fault, symptom: { kind: 'hang' }, step: before ? step - 1 : step } : fault;
  const spec = specFor({ suspicion: suspicion as Suspicion, trail }, setting);
  const last = trail.steps[step];
  if (!spec || !last) throw new Error(`No spec can be written for ${fault.rule}.`);
  const action = before
    ? [...before, `// ${oneLine(describeStep(trail.screen, last))}`, ...codeFor(last, site.url)]
    : [];
  return spec.replace(/\}\);\n$/, (end) => [...action, ...after].map((line) => `  ${line}\n`).join('') + end);
}
