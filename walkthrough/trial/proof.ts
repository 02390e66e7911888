// What comes with a confirmed lead: its steps, a picture, and a Playwright test that fails on it.
import type { Warn } from '../../config/errors.js';
import { mask, type Secret } from '../../config/secrets.js';
import type { Driver } from '../../gate/driver/driver.js';
import type { Replayer } from '../../gate/driver/replay.js';
import { save } from '../../gate/evidence/present.js';
import { specFor } from '../../gate/evidence/spec.js';
import { stepTexts } from '../../gate/record/describe-step.js';
import { withTranslations } from '../../language/translations.js';
import type { Trial } from '../lead.js';
import type { Sighting } from './fault.js';
import { ruleOf } from './faults.js';

export interface ProofOptions {
  driver: Driver;
  replayer: Replayer;
  reportDir: string;
  keptAt?: string;
  secrets: Secret[];
  onWarning?: Warn;
}

export async function prove({ fault, use: { trail } }: Sighting, name: string, options: ProofOptions): Promise<Trial> {
  const { driver, replayer, reportDir, keptAt, secrets, onWarning } = options;
  const { site, settings } = driver.options;
  const setting = { site: { ...site, folder: site.folder && (keptAt ?? site.folder) }, settings, epoch: driver.epoch };
  const spec = specFor({ rule: ruleOf(fault), suspicion: fault, trail }, setting);
  if (!spec) throw new Error(`No spec can be written for ${fault.rule}.`);

  const steps = trail.steps.slice(0, fault.step + 1).filter(({ done }) => done);
  const picture = (await replayer.photograph({ ...trail, steps }, 2))[steps.length - 1];
  return {
    status: 'confirmed',
    reason: fault.message.en,
    rule: fault.rule,
    ...withTranslations({ steps: stepTexts(trail.screen, steps) }),
    spec: await save(reportDir, `${name}.spec.ts`, Buffer.from(mask(spec, secrets)), onWarning),
    ...(picture && { screenshot: await save(reportDir, `${name}.png`, picture, onWarning) }),
  };
}
