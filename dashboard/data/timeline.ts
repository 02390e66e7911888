// Folds the lines of a run's log into its stages, or of a check's log into its scenarios.
import { z } from 'zod';
import { mask, type Secret } from '../../config/secrets.js';
import { cut, oneLine } from '../../config/text.js';
import { eachLanguage, mapText } from '../../language/text.js';
import { textIn, withTranslations, type Translated } from '../../language/translations.js';
import { parseLines } from '../../store/records.js';
import { isFailure, type RunRecord } from '../../store/run-record.js';

const MOST_STEPS = 60;
const LONGEST_STEP = 400;

export type Progress = 'running' | 'passed' | 'failed' | 'skipped';

export interface Step extends Translated<{ text: string }> {
  text: string;
  /** Only a scenario's steps pass or fail. */
  state: Progress | 'note' | 'warning';
}

export interface Phase {
  /** A stage's name, or a scenario's. Empty for what was said before any began. */
  name: string;
  /** Of a scenario that ran through WebDriver. */
  device?: string;
  state: Progress;
  startedAt?: string;
  ms?: number;
  /** The last few. */
  steps: Step[];
}

const place = z.object({ file: z.string(), line: z.number() });
const where = z.object({ device: z.string().optional(), group: z.string().optional() });
const status = z.enum(['running', 'passed', 'failed', 'skipped']);
/** A language that was added since the log was written reads its English. */
const text = z
  .object({ en: z.string() })
  .catchall(z.string())
  .transform((said) => eachLanguage((language) => said[language] ?? said.en));
const words = z.union([z.string(), text]);
const time = z.string().optional();
const lineSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('stage-started'), stage: z.string(), time }),
  z.object({ type: z.literal('stage-ended'), stage: z.string(), ms: z.number(), ok: z.boolean() }),
  // An older cycle's log has only pino's "msg", in English.
  z.object({ type: z.enum(['progress', 'note', 'warning']), msg: z.string().optional(), text: words.optional() }),
  z.object({ type: z.literal('unsent'), msg: z.string(), why: words.optional() }),
  where.extend({
    type: z.literal('step'),
    scenario: place,
    name: z.string().optional(),
    text: z.string(),
    status,
    time,
  }),
  z.object({
    type: z.literal('scenario'),
    result: place.extend({ ...where.shape, name: z.string(), status, ms: z.number() }),
  }),
]);

export function timelineOf(log: string, isOver: boolean, secrets: readonly Secret[]): Phase[] {
  const phases: Phase[] = [];
  const scenarios = new Map<string, Phase>();
  function begin(name: string, startedAt?: string): Phase {
    const phase: Phase = { name, state: name ? 'running' : 'passed', startedAt, steps: [] };
    phases.push(phase);
    return phase;
  }
  function scenarioAt(
    { file, line }: z.infer<typeof place>,
    { device, group }: z.infer<typeof where>,
    name = '',
    startedAt?: string,
  ): Phase {
    const key = `${file}:${line}:${group}`;
    const phase =
      scenarios.get(key) ?? Object.assign(begin(name || `${file}:${line}`, startedAt), { device: device ?? group });
    scenarios.set(key, phase);
    return phase;
  }

  for (const line of parseLines(log, lineSchema, 'The log')) {
    if (line.type === 'stage-started') {
      begin(line.stage, line.time);
    } else if (line.type === 'stage-ended') {
      const phase = phases.findLast(({ name }) => name === line.stage) ?? begin(line.stage);
      Object.assign(phase, { state: line.ok ? 'passed' : 'failed', ms: line.ms });
    } else if (line.type === 'scenario') {
      Object.assign(scenarioAt(line.result, line.result, line.result.name), {
        state: line.result.status,
        ms: line.result.ms,
      });
    } else if (line.type === 'step') {
      const { steps } = scenarioAt(line.scenario, line, line.name, line.time);
      const begun = steps.findLast(({ text, state }) => text === line.text && state === 'running');
      if (begun) begun.state = line.status;
      else steps.push({ text: line.text, state: line.status });
    } else if (line.type === 'unsent') {
      // The message, and after an empty line why none was sent. Without that, the stage would look as if one was.
      const why = line.why ?? line.msg.split('\n\n')[1];
      if (why) phases.at(-1)?.steps.push({ ...withTranslations({ text: why }), state: 'warning' });
    } else {
      const { steps } = phases.at(-1) ?? begin('');
      const said = withTranslations({ text: line.text ?? line.msg ?? '' });
      if (said.text.trim() && said.text !== steps.at(-1)?.text)
        steps.push({ ...said, state: line.type === 'warning' ? 'warning' : 'note' });
    }
  }

  const settled = <Now>(state: Now) => (isOver && state === 'running' ? 'failed' : state);
  // Masked before it is cut, or the cut could leave most of a secret.
  const tidy = (step: Step) => ({
    ...withTranslations({
      text: mapText(textIn(step, 'text'), (text) => cut(oneLine(mask(text, secrets)), LONGEST_STEP)),
    }),
    state: settled(step.state),
  });
  return phases.map((phase) => ({
    ...phase,
    state: settled(phase.state),
    steps: phase.steps.slice(-MOST_STEPS).map(tidy),
  }));
}

/** What is left to tell once the log is pruned. */
export function timelineOfRecord({ timings = {}, outcome = 'passed', stage }: Partial<RunRecord>): Phase[] {
  return Object.entries(timings).map(([name, ms]) => ({
    name,
    state: isFailure({ outcome }) && name === stage ? 'failed' : 'passed',
    ms,
    steps: [],
  }));
}
