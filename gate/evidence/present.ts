// Turns sightings into findings, with their source lines, pictures and tests.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { GateSettings } from '../../config/gate-settings.js';
import type { Finding, Severity } from '../findings.js';
import { describeStep, describeSteps } from '../record/describe.js';
import type { Exploration } from '../record/trail.js';
import type { Evidence } from '../result.js';
import type { Site } from '../target/site.js';
import type { Replayer, Sighting } from './replay.js';
import { sourceOf } from './source.js';
import { specFor } from './spec.js';

const MOST_PICTURES = 8;

export interface Scene {
  site: Site;
  settings: GateSettings;
  keptAt?: string;
  exploration: Exploration;
  replayer: Replayer;
  epoch: number;
  /** Where pictures are written. Without it, none are. */
  folder?: string;
}

export async function present(
  sighting: Sighting,
  severity: Severity,
  number: number,
  scene: Scene,
): Promise<[Finding, Evidence]> {
  const { suspicion, trail } = sighting;
  const { rule, message, doubt } = suspicion;
  const steps = trail.steps.slice(0, suspicion.step + 1).filter(({ done }) => done);
  const source = await sourceOf(suspicion, steps.at(-1)?.view.url ?? '', scene.site, scene.exploration);
  const evidence: Evidence = { source, pictures: [] };

  if (severity === 'error')
    evidence.spec = specFor(sighting, { ...scene, site: { ...scene.site, folder: scene.keptAt ?? scene.site.folder } });
  if (severity === 'error' && scene.folder) {
    const name = `${number}-${rule}`;
    const pictures = await scene.replayer.photograph(sighting, MOST_PICTURES);
    for (const [index, step] of steps.entries()) {
      const picture = pictures[index];
      if (!picture) continue;
      evidence.pictures.push({
        step: describeStep(trail.screen, step),
        path: await save(scene.folder, `${name}-step-${index + 1}.png`, picture),
      });
    }
  }
  const finding: Finding = {
    rule,
    severity,
    message: doubt ? `${message} Only a warning, as ${doubt}.` : message,
    steps: describeSteps(trail.screen, steps),
    ...(source && { file: source.file, line: source.line }),
    ...(evidence.pictures.length > 0 && { screenshot: evidence.pictures.at(-1)?.path }),
  };
  return [finding, evidence];
}

export async function save(folder: string, name: string, content: Buffer): Promise<string> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, name), content);
  return join(folder, name);
}
