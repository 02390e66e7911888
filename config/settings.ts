import { z } from 'zod';
import { LANGUAGES } from '../language/languages.js';
import { say } from '../language/say.js';
import { agentOf, agentSchema, checkAgents, tasksSchema, type TaskName } from './agent-settings.js';
import { buildsSchema } from './build-settings.js';
import { isTimeZone, systemTimeZone } from './calendar.js';
import { isCron } from './cron.js';
import { deviceSuitesOf } from './device-settings.js';
import { gateSettingsSchema } from './gate-settings.js';
import { issueMessage } from './issue-messages.js';
import { scenarioSettingsSchema } from './scenario-settings.js';
import { targetsSchema } from './target-settings.js';

const STAGES = ['recall', 'pick', 'generate', 'lint', 'qa', 'repair', 'commit', 'notify'] as const;
/** These only advise. They have no deadline to set, since to pass one would crash the run. */
const ADVISORY_STAGES = ['review', 'walkthrough', 'diagnose', 'critique'] as const;
export type StageName = (typeof STAGES)[number] | (typeof ADVISORY_STAGES)[number];

/** A timer holds 24 days at most. */
const LONGEST_RUN_SECONDS = 2_000_000;

/** For the features of one list of devices, each scenario of which opens a session. */
const DEVICE_SUITE_SECONDS = 3600;

/** The usual number of rounds, and how long the browser may take to try all leads. */
export const WALKTHROUGH = { rounds: 6, trialSeconds: 900 };

const text = z.string().trim().min(1);
const seconds = z.number().positive().max(86_400);

const site = z.strictObject({
  dir: text.default('site').describe('The git repository that pages are committed to.'),
  url: text
    .pipe(z.url({ protocol: /^https?$/, error: issueMessage(say.settings.notSiteUrl) }))
    .optional()
    .describe('Where that repository is served.'),
  push: z.boolean().default(false).describe('Push after each commit, as GitHub Pages needs.'),
  timeoutSeconds: seconds.default(60).describe('How long the remote may stay silent.'),
});

const schedule = z.strictObject({
  cron: text.refine(isCron, issueMessage(say.settings.notCron)).default('0 6 * * *').describe('When a run is due.'),
  timezone: text
    .refine(isTimeZone, issueMessage(say.settings.notTimeZone))
    .optional()
    .describe('The zone of the schedule and of "today". Left out, that of the machine.'),
});

const weight = z.number().min(0).max(100).default(1);
const weights = z
  .strictObject({ novelty: weight, usefulness: weight, feasibility: weight, depth: weight, mobile: weight })
  .refine((all) => Object.values(all).some((one) => one > 0), issueMessage(say.settings.needsWeight));

const budget = z.strictObject({
  tokens: z.int().min(1).optional().describe('The most tokens for one run, in and out together.'),
  usd: z.number().positive().optional().describe('The most US dollars for one run.'),
});

const sections = z.strictObject({
  $schema: z.string().optional().describe('Lets an editor complete and check the keys.'),
  name: text.max(80).default('cyclegate').describe('Heads every message and the gallery.'),
  language: z
    .enum(LANGUAGES)
    .default('en')
    .describe('The language of messages, the gallery and the apps that a model writes.'),
  agent: agentSchema
    .prefault({ type: 'sample' })
    .describe('Who picks, writes and repairs. Left out, the sample agent.'),
  tasks: tasksSchema,
  budget: budget.prefault({}),
  theme: z.string().trim().max(1000).default('').describe('Steers the ideas, such as "tools for gardeners".'),
  weights: weights
    .prefault({})
    .describe(
      'How much novelty, usefulness, feasibility, depth and mobile count when ideas are ranked: 0 to 100, and 1 each by default.',
    ),
  review: z.boolean().default(false).describe('Have the agent try a page that passed. Its remarks are warnings.'),
  walkthrough: z
    .boolean()
    .default(false)
    .describe('Have two agents look for dead ends in a page that passed. Their leads are warnings.'),
  site: site.prefault({}),
  targets: targetsSchema,
  builds: buildsSchema,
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
  scenarios: scenarioSettingsSchema.prefault({}),
  repair: z
    .strictObject({
      attempts: z.int().min(0).max(10).default(0).describe('How often the agent may try to mend a page that failed.'),
    })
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

export const settingsSchema = sections.superRefine(checkAgents, { when: ({ issues }) => issues.length === 0 });

export type Settings = z.infer<typeof settingsSchema>;

export function timeZoneOf(settings: Pick<Settings, 'schedule'>): string {
  return settings.schedule.timezone ?? systemTimeZone();
}

function secondsToWatch({ maxSeconds, snapshots, start, startSeconds = 120 }: Settings['gate']): number {
  return Math.max(120, maxSeconds - 60) + (snapshots ? maxSeconds : 0) + (start ? startSeconds : 0);
}

/** Each default leaves room for the limits inside its stage, which can say more about the cause. */
export function deadlinesOf(settings: Settings): Record<StageName | 'run', number> {
  const { site, targets, gate, deadlines, repair } = settings;
  const calls = (count: number, task: TaskName) => count * agentOf(settings, task).timeoutSeconds + 30;
  // A persona may be pushed back, and each task may be asked twice.
  const walk = WALKTHROUGH.rounds * (calls(4, 'persona') + calls(2, 'app')) + WALKTHROUGH.trialSeconds;
  const onDevices = deviceSuitesOf(settings).length * DEVICE_SUITE_SECONDS;
  const stages = {
    recall: 60,
    pick: calls(4, 'pick'),
    generate: calls(2, 'generate'),
    lint: 60,
    qa: targets.reduce((sum, target) => sum + secondsToWatch({ ...gate, ...target }), 900 + onDevices),
    repair: calls(1, 'repair'),
    review: calls(1, 'review') + 60,
    walkthrough: settings.walkthrough ? Math.min(walk, LONGEST_RUN_SECONDS) : 0,
    diagnose: calls(1, 'diagnose'),
    critique: calls(1, 'critique'),
    commit: 300 + 4 * site.timeoutSeconds,
    notify: 90,
    ...deadlines,
  };
  const once = [...STAGES, ...ADVISORY_STAGES].reduce((sum, stage) => sum + stages[stage], -stages.repair);
  const repairs = repair.attempts * (stages.repair + stages.lint + stages.qa);
  return { run: Math.min(once + repairs, LONGEST_RUN_SECONDS), ...stages };
}
