import { z } from 'zod';
import { say } from '../language/say.js';
import { deviceNames, devicesSchema, NEEDS_TARGET_OR_DEVICES } from './device-settings.js';
import { variableName } from './variable-names.js';

const text = z.string().trim().min(1);
const seconds = z.number().min(0.1).max(3600);

const entry = z
  .strictObject({ path: text, target: text.optional(), devices: deviceNames.optional() })
  .refine(({ target, devices }) => target ?? devices, NEEDS_TARGET_OR_DEVICES);

export const scenarioSettingsSchema = z.strictObject({
  features: z
    .array(z.union([text, entry]))
    .max(100)
    .default([])
    .describe(
      'Feature files or folders to run on every watched target, or {"path", "target"} for one target, or {"path", "devices"} for devices.',
    ),
  devices: devicesSchema,
  sessionSeconds: seconds.default(300).describe('How long a WebDriver server may take to open a session.'),
  commandSeconds: seconds.default(60).describe('How long a WebDriver server may take to answer a command.'),
  brief: z
    .union([text, z.record(text, text)])
    .optional()
    .describe(
      'As --brief: a file that describes the app in plain words, or {"<target>": "<file>"} for single targets.',
    ),
  timeoutSeconds: z
    .number()
    .min(0.1)
    .max(600)
    .default(5)
    .describe('How long a step waits for its element or its text.'),
  frozen: z.boolean().default(false).describe('Allow no heal that is not already in memory/heals.jsonl.'),
  logins: z
    .record(text, text)
    .default({})
    .describe('Saved logins that were made elsewhere: a name, and the path of a Playwright storage state.'),
  env: z
    .array(variableName(say.settings.neverForTest))
    .default([])
    .describe("Secret variables that scenarios and specs may read, such as a test account's password."),
});
