// Turns sightings into findings, with their source lines, pictures and tests.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Warn } from '../../config/errors.js';
import type { GateSettings } from '../../config/gate-settings.js';
import { say } from '../../language/say.js';
import { joined, type Text } from '../../language/text.js';
import { withTranslations } from '../../language/translations.js';
import { replaceOutputs } from '../../store/outputs.js';
import { whileThereIsTime } from '../driver/deadline.js';
import type { Replayer } from '../driver/replay.js';
import type { Finding, Severity } from '../findings.js';
import { describeWidths } from '../record/describe.js';
import { stepText, stepTexts } from '../record/describe-step.js';
import type { Trail } from '../record/trail.js';
import type { Contrast, Sighting, Suspicion } from '../rules/shared/rule.js';
import type { Evidence, Picture } from '../result.js';
import type { Site } from '../target/site.js';
import { identityOf, isOutage } from './identity.js';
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
  onWarning?: Warn;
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
    identity: identityOf(sighting, scene.site.scope),
    isOutage: isOutage(sighting),
    source,
    pictures: [],
    state: severity === 'error' ? stateAfter(steps) : undefined,
  };

  const name = `${number}-${rule}`;
  if (severity === 'error' || suspicion.contrast || suspicion.marked) {
    evidence.spec = specFor(sighting, { ...scene, site: { ...scene.site, folder: scene.keptAt ?? scene.site.folder } });
    evidence.pictures = await picturesOf(
      { ...trail, steps },
      name,
      { most: MOST_PICTURES, marked: suspicion.marked },
      scene,
    );
  }
  if (suspicion.contrast) evidence.contrast = await presentContrast(suspicion.contrast, `${name}-other`, scene);
  const finding: Finding = {
    rule,
    severity,
    ...withTranslations({ message: text, steps: stepTexts(trail.screen, steps) }),
    ...(source && { file: source.file, line: source.line }),
    ...(evidence.pictures.length > 0 && { screenshot: evidence.pictures.at(-1)?.path }),
    ...(suspicion.widths && { widths: suspicion.widths }),
  };
  return [finding, evidence];
}

async function presentContrast({ trail, label }: Contrast, name: string, scene: Scene): Promise<Evidence['contrast']> {
  const steps = trail.steps.filter(({ done }) => done);
  const pictures = await picturesOf({ ...trail, steps }, name, { most: 2, first: steps.length - 1 }, scene);
  return { ...withTranslations({ label, steps: stepTexts(trail.screen, steps) }), picture: pictures[0] };
}

interface Wanted {
  most: number;
  first?: number;
  marked?: string;
}

/** Pictures of the first step and the last ones, from the step at `first` on. */
async function picturesOf(trail: Trail, name: string, wanted: Wanted, scene: Scene): Promise<Picture[]> {
  const { most, first = 0, marked } = wanted;
  if (!scene.folder) return [];
  const shots = (await whileThereIsTime(scene.replayer.photograph(trail, most, marked))) ?? [];
  const pictures: Picture[] = [];
  for (const [index, step] of trail.steps.entries()) {
    const shot = shots[index];
    if (!shot || index < first) continue;
    const path = await save(scene.folder, `${name}-step-${index + 1}.png`, shot, scene.onWarning);
    pictures.push({ ...withTranslations({ step: stepText(trail.screen, step) }), path });
  }
  return pictures;
}

export function wordingOf({ message, doubt, widths }: Suspicion): Text {
  const sentences = [
    message,
    ...(widths ? [describeWidths(widths)] : []),
    ...(doubt ? [say.findings.onlyAWarning(doubt)] : []),
  ];
  return joined(sentences);
}

/** A file of that name that Cyclegate did not write is kept beside it, and `warn` is told. */
export async function save(
  folder: string,
  name: string,
  content: Buffer,
  warn: Warn = () => undefined,
): Promise<string> {
  const path = join(folder, name);
  await mkdir(folder, { recursive: true });
  await replaceOutputs([path], warn, () => writeFile(path, content));
  return path;
}
