import { readdirSync } from 'node:fs';
import { z } from 'zod';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';
import { issueMessage } from './issue-messages.js';

/** A rule is a file in gate/rules. Only the names are read here, since the wrapper must load nothing of the gate. */
export const RULE_NAMES = readdirSync(new URL('../gate/rules', import.meta.url))
  .flatMap((file) => /^([a-z-]+)\.[jt]s$/.exec(file)?.[1] ?? [])
  .sort();

const rule = z.enum(RULE_NAMES);
const text = z.string().trim().min(1);
/** `false` takes back for one target what `gate` sets for all. */
const textOrOff = (what: Text) => z.union([text, z.literal(false)], issueMessage(say.settings.orFalse(what)));
const commandOrOff = textOrOff(say.settings.aCommand);
const fileOrOff = textOrOff(say.settings.aFile);

const ignore = z
  .strictObject({
    rule: rule.optional().describe('Only findings of this rule.'),
    selector: z.string().min(1).optional().describe('Findings on or inside an element that matches this CSS selector.'),
    message: z.string().min(1).optional().describe('Findings whose message holds this text.'),
  })
  .refine(
    (entry) => entry.selector !== undefined || entry.message !== undefined,
    issueMessage(say.settings.needsSelectorOrMessage),
  );

/** What `gate` sets for all targets, and an entry of `targets` for one. */
export const gateOptions = z
  .strictObject({
    rules: z
      .partialRecord(rule, z.enum(['error', 'warning', 'off']))
      .describe('The level of each rule of the browser gate.'),
    ignore: z.array(ignore).describe('Findings to drop, by selector or by message.'),
    allowHosts: z
      .array(z.string().regex(/^(\*\.)?[^\s/*]+$/, issueMessage(say.settings.notHost)))
      .describe('Other hosts that a page may load from. "*.example.com" covers its subdomains.'),
    allowWrites: z
      .boolean()
      .describe('Let a URL target receive POST, PUT, PATCH and DELETE requests, and WebSocket messages.'),
    allowControls: z
      .array(text)
      .max(100)
      .describe('Names of controls that may be pressed although they seem to log out, pay, delete or send.'),
    throwaway: z
      .boolean()
      .describe('As --throwaway: the data of a URL target does not matter, so nothing is held back.'),
    maxActions: z.int().min(1).max(20_000).describe('How many actions the explorer may spend on a page.'),
    maxSeconds: z.int().min(10).max(3600).describe('How long the check of one page may take.'),
    start: commandOrOff.describe('As --start: a shell command that starts the app.'),
    startSeconds: z.int().min(1).max(3600).describe('How long the app may take to answer after that. 120 by default.'),
    reset: commandOrOff.describe("As --reset: a shell command that puts the app's data back as it was."),
    storageState: fileOrOff.describe("As --storage-state: a login in Playwright's format."),
    login: textOrOff(say.settings.aFeature).describe('As --login: a Gherkin scenario that logs in.'),
    uploads: z.array(text).max(20).describe('As --upload: files to offer to file inputs, before made-up ones.'),
    baseline: fileOrOff.describe('As --baseline: the file of known findings, which do not fail.'),
    updateBaseline: z.boolean().describe('As --update-baseline: save the findings there as they are now.'),
    snapshots: textOrOff(say.settings.aFolder).describe(
      'As --snapshots: the folder of saved pictures to compare each screen with.',
    ),
    updateSnapshots: z.boolean().describe('As --update-snapshots: save the screens as they look now.'),
    snapshotMasks: z.array(text).max(100).describe('CSS selectors of what to leave out of snapshots.'),
  })
  .partial();

export type GateOptions = z.infer<typeof gateOptions>;

const { shape } = gateOptions;

export const gateSettingsSchema = gateOptions.extend({
  rules: shape.rules.unwrap().default({}),
  ignore: shape.ignore.unwrap().default([]),
  allowHosts: shape.allowHosts.unwrap().default([]),
  allowWrites: shape.allowWrites.unwrap().default(false),
  maxActions: shape.maxActions.unwrap().default(400),
  maxSeconds: shape.maxSeconds.unwrap().default(180),
});

export type GateSettings = z.infer<typeof gateSettingsSchema>;
/** All that decides whether a finding counts. */
export type RuleSettings = Pick<GateSettings, 'rules' | 'ignore'>;

/** An entry without a port allows the host on any port. */
export function isHostAllowed(url: URL, allowHosts: readonly string[]): boolean {
  return allowHosts.some((entry) => {
    const allowed = entry.toLowerCase();
    return [url.host, url.hostname].some((host) =>
      allowed.startsWith('*.') ? host.endsWith(allowed.slice(1)) : host === allowed,
    );
  });
}
