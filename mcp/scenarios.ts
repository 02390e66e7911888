import { z } from 'zod';
import { deviceNames } from '../config/device-settings.js';
import { UserError } from '../config/errors.js';
import { openWorkspace } from '../config/workspace.js';
import { namedDevices } from '../scenarios/devices/device.js';
import { parseFeature, type Feature } from '../scenarios/gherkin/feature.js';
import { loadFeatures } from '../scenarios/gherkin/files.js';
import { runScenarios, type RunResult } from '../scenarios/run.js';
import { Target } from '../targets/target.js';
import type { QaOptions } from '../library/api.js';
import { masked } from '../library/masked.js';
import { newReportFolder } from '../store/logs.js';

const path = z.string().min(1);

export const scenariosShape = {
  features: z
    .union([path, z.array(path).min(1)])
    .optional()
    .describe('.feature files, or folders of them. By default the folder "features".'),
  gherkin: z.string().max(100_000).optional().describe('The text of one feature, in place of files.'),
  tags: z.string().optional().describe('Of the files, only scenarios with these tags, as "@smoke and not @slow".'),
  name: z.string().optional().describe('Of the files, only scenarios whose name holds this text.'),
  devices: deviceNames
    .optional()
    .describe('Run on these phones or browsers of scenarios.devices in the settings, or on ["all"].'),
};

type Input = z.infer<z.ZodObject<typeof scenariosShape>> & { target?: string };

export async function scenarios(input: Input, { signal, onProgress, ...options }: QaOptions): Promise<RunResult> {
  const workspace = openWorkspace(options.workspace);
  try {
    const features = featuresOf(input);
    const devices = input.devices && namedDevices(input.devices, workspace);
    const target = input.target === undefined ? undefined : new Target(workspace, input.target);
    const run = () =>
      runScenarios(features, {
        workspace: target?.workspace ?? workspace,
        target: input.target,
        devices,
        reportDir: newReportFolder(workspace, 'scenarios'),
        // The caller is an agent already, and has not asked to pay for another.
        withoutAgent: true,
        stop: signal,
        onEvent: (event) => event.type === 'step' && event.status === 'running' && onProgress?.(event.text),
      });
    return await (target?.use({ stop: signal, onProgress: (text) => onProgress?.(text.en) }, run) ?? run());
  } catch (error) {
    throw masked(error, workspace);
  }
}

function featuresOf({ features, gherkin, tags, name }: Input): Feature[] {
  if (gherkin === undefined) return loadFeatures([features ?? 'features'].flat(), '.', { tags, name });
  if (features ?? tags ?? name)
    throw new UserError('"gherkin" does not go with "features", "tags" or "name".', 'Give the text, or the files.');
  const feature = parseFeature(gherkin, 'gherkin.feature');
  if (feature.scenarios.length > 0) return [feature];
  throw new UserError('"gherkin" holds no scenario.', 'Write a "Feature:" line, a "Scenario:" line and its steps.');
}
