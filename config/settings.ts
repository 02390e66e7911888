import { z } from 'zod';
import { agentOf, agentSchema, checkTasks, tasksSchema, type TaskName } from './agent-settings.js';
import { isTimeZone, systemTimeZone } from './calendar.js';
import { isCron } from './cron.js';
import { gateSettingsSchema } from './gate-settings.js';

export const STAGES = ['pick', 'generate', 'lint', 'qa', 'commit', 'notify'] as const;
export type StageName = (typeof STAGES)[number];

const text = z.string().trim().min(1);
const seconds = z.number().positive().max(86_400);

const site = z.strictObject({
  dir: text.default('site').describe('The git repository that pages are committed to.'),
  url: text
    .pipe(z.url({ protocol: /^https?$/, error: 'must be an address such as "https://me.example/demos/"' }))
    .optional()
    .describe('Where that repository is served.'),
  push: z.boolean().default(false).describe('Push after each commit, as GitHub Pages needs.'),
  timeoutSeconds: seconds.default(60).describe('How long the remote may stay silent.'),
});

const schedule = z.strictObject({
  cron: text
    .refine(isCron, 'must be a cron expression that has a next run, such as "0 6 * * *"')
    .default('0 6 * * *')
    .describe('When a run is due.'),
  timezone: text
    .refine(isTimeZone, 'must be a time zone such as "Asia/Seoul"')
    .optional()
    .describe('The zone of the schedule and of "today". Left out, that of the machine.'),
});

const sections = z.strictObject({
  $schema: z.string().optional(),
  name: text.max(80).default('cyclegate').describe('Heads every message and the gallery.'),
  language: z
    .enum(['en', 'ko'])
    .default('en')
    .describe('The language of messages, the gallery and the apps that a model writes.'),
  agent: agentSchema.prefault({ type: 'sample' }),
  tasks: tasksSchema,
  site: site.prefault({}),
  targets: z
    .array(text)
    .max(100)
    .default([])
    .describe('Folders or URLs to watch. With any, a run checks them and builds nothing.'),
  schedule: schedule.prefault({}),
  lint: z
    .strictObject({
      maxFiles: z.int().min(1).max(10_000).default(200).describe('The most files in one page.'),
      maxBytes: z
        .int()
        .min(1)
        .max(100_000_000)
        .default(5_000_000)
        .describe('The most bytes in one page, all files together.'),
    })
    .prefault({}),
  gate: gateSettingsSchema.prefault({}),
  repair: z
    .strictObject({ attempts: z.int().min(0).max(0, 'must be 0: this version does not repair pages').default(0) })
    .prefault({}),
  deadlines: z
    .partialRecord(z.enum([...STAGES, 'run']), seconds)
    .default({})
    .describe('Seconds that a stage, or the whole run, may take before it counts as hung.'),
  alerts: z
    .strictObject({
      retrySeconds: z.number().min(0).max(50).default(45).describe('How long a run keeps trying to reach Telegram.'),
    })
    .prefault({}),
  logs: z
    .strictObject({ keepDays: z.int().min(1).default(30).describe("How long a run's folder in logs/ is kept.") })
    .prefault({}),
});

export const settingsSchema = sections.superRefine(checkTasks, { when: ({ issues }) => issues.length === 0 });

export type Settings = z.infer<typeof settingsSchema>;

export function timeZoneOf(settings: Settings): string {
  return settings.schedule.timezone ?? systemTimeZone();
}

/** Each default leaves room for the limits inside its stage, which can say more about the cause. */
export function deadlinesOf(settings: Settings): Record<StageName | 'run', number> {
  const { site, targets, deadlines } = settings;
  const twoTries = (task: TaskName) => 2 * agentOf(settings, task).timeoutSeconds + 30;
  const stages = {
    pick: twoTries('pick'),
    generate: twoTries('generate'),
    lint: 60,
    qa: 900 + 120 * targets.length,
    commit: 300 + 4 * site.timeoutSeconds,
    notify: 90,
    ...deadlines,
  };
  return { run: STAGES.reduce((sum, stage) => sum + stages[stage], 0), ...stages };
}
