import { readdirSync } from 'node:fs';
import { z } from 'zod';
import { targetOptions } from './target-settings.js';

/** A rule is a file in gate/rules. Only the names are read here, since the wrapper must load nothing of the gate. */
export const RULE_NAMES = readdirSync(new URL('../gate/rules', import.meta.url))
  .flatMap((file) => /^([a-z-]+)\.[jt]s$/.exec(file)?.[1] ?? [])
  .sort();

const rule = z.enum(RULE_NAMES);

const ignore = z
  .strictObject({
    rule: rule.optional().describe('Only findings of this rule.'),
    selector: z.string().min(1).optional().describe('Findings on or inside an element that matches this CSS selector.'),
    message: z.string().min(1).optional().describe('Findings whose message holds this text.'),
  })
  .refine((entry) => entry.selector !== undefined || entry.message !== undefined, 'needs a "selector" or a "message"');

export const gateSettingsSchema = z.strictObject({
  rules: z
    .partialRecord(rule, z.enum(['error', 'warning', 'off']))
    .default({})
    .describe('The level of each rule of the browser gate.'),
  ignore: z.array(ignore).default([]).describe('Findings to drop, by selector or by message.'),
  allowHosts: z
    .array(z.string().regex(/^(\*\.)?[^\s/*]+$/, 'must be a host such as "cdn.jsdelivr.net" or "*.example.com"'))
    .default([])
    .describe('Other hosts that a page may load from. "*.example.com" covers its subdomains.'),
  allowWrites: z.boolean().default(false).describe('Let a URL target receive POST, PUT, PATCH and DELETE requests.'),
  maxActions: z.int().min(1).max(20_000).default(400).describe('How many actions the explorer may spend on a page.'),
  maxSeconds: z.int().min(10).max(3600).default(180).describe('How long the check of one page may take.'),
  ...targetOptions,
});

export type GateSettings = z.infer<typeof gateSettingsSchema>;

/** An entry without a port allows the host on any port. */
export function isHostAllowed(url: URL, allowHosts: readonly string[]): boolean {
  return allowHosts.some((entry) => {
    const allowed = entry.toLowerCase();
    return [url.host, url.hostname].some((host) =>
      allowed.startsWith('*.') ? host.endsWith(allowed.slice(1)) : host === allowed,
    );
  });
}
