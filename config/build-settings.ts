import { z } from 'zod';
import { say } from '../language/say.js';
import { deviceNames, NEEDS_TARGET_OR_DEVICES } from './device-settings.js';
import { issueMessage } from './issue-messages.js';

const text = z.string().trim().min(1);

const build = z
  .strictObject({
    name: text.max(80).describe('What the dashboard and "cyclegate check" call it.'),
    target: text.optional().describe('A folder, an HTML file or a URL. A native app has none.'),
    devices: deviceNames.optional(),
    features: z
      .array(text)
      .max(100)
      .optional()
      .describe('Feature files or folders to run on it. Left out, those of scenarios.features.'),
  })
  .refine(({ target, devices }) => target ?? devices, NEEDS_TARGET_OR_DEVICES);

export const buildsSchema = z
  .array(build)
  .max(100)
  .refine(
    (builds) => new Set(builds.map(({ name }) => name)).size === builds.length,
    issueMessage(say.settings.duplicateBuild),
  )
  .default([])
  .describe('Apps to check on demand, from the dashboard. Unlike "targets", they leave the daily run as it is.');
