// Turns sightings into findings, with their source lines, pictures and tests.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { GateSettings } from '../../config/gate-settings.js';
import type { Text } from '../../language/text.js';
import { replaceOutputs } from '../../store/outputs.js';
import { whileThereIsTime } from '../driver/deadline.js';
import type { Replayer } from '../driver/replay.js';
import type { Finding, Severity } from '../findings.js';
import { describeStep, describeSteps } from '../record/describe.js';
import type { Sighting, Suspicion } from '../rules/shared/rule.js';
import type { Evidence } from '../result.js';
import type { Site } from '../target/site.js';
import { stateAfter } from './page-state.js';
import type { SourceFinder } from './source.js';
import { specFor } from './spec.js';

const MOST_PICTURES = 8;

export interface Scene {
  site: Site;
  settings: GateSettings;
  keptAt?: string;
  sourceOf: SourceFinder;
  replayer: Replayer;
  epoch: number;
  /** Where pictures are written. Without it, none are. */
  folder?: string;
  onWarning?: (text: string) => void;
}

export async function present(
  sighting: Sighting,
  severity: Severity,
  number: number,
  scene: Scene,
): Promise<[Finding, Evidence]> {
  const { suspicion, trail } = sighting;
  const rule = sighting.rule.name;
  const steps = trail.steps.slice(0, suspicion.step + 1).filter(({ done }) => done);
  const source = await scene.sourceOf(sighting);
  const text = wordingOf(suspicion);
  const evidence: Evidence = {
    text,
    source,
    pictures: [],
    state: severity === 'error' ? stateAfter(steps) : undefined,
  };

  if (severity === 'error')
    evidence.spec = specFor(sighting, { ...scene, site: { ...scene.site, folder: scene.keptAt ?? scene.site.folder } });
  if (severity === 'error' && scene.folder) {
    const name = `${number}-${rule}`;
    const pictures = (await whileThereIsTime(scene.replayer.photograph({ ...trail, steps }, MOST_PICTURES))) ?? [];
    for (const [index, step] of steps.entries()) {
      const picture = pictures[index];
      if (!picture) continue;
      evidence.pictures.push({
        step: describeStep(trail.screen, step),
        path: await save(scene.folder, `${name}-step-${index + 1}.png`, picture, scene.onWarning),
      });
    }
  }
  const finding: Finding = {
    rule,
    severity,
    message: text.en,
    steps: describeSteps(trail.screen, steps),
    ...(source && { file: source.file, line: source.line }),
    ...(evidence.pictures.length > 0 && { screenshot: evidence.pictures.at(-1)?.path }),
  };
  return [finding, evidence];
}

export function wordingOf({ message, doubt }: Suspicion): Text {
  if (!doubt) return message;
  return {
    en: `${message.en} Only a warning, as ${doubt.en}.`,
    ko: `${message.ko} ${doubt.ko}. 그래서 경고로만 알립니다.`,
  };
}

/** A file of that name that Cyclegate did not write is kept beside it, and `warn` is told. */
export async function save(
  folder: string,
  name: string,
  content: Buffer,
  warn: (text: string) => void = () => undefined,
): Promise<string> {
  const path = join(folder, name);
  await mkdir(folder, { recursive: true });
  await replaceOutputs([path], warn, () => writeFile(path, content));
  return path;
}
