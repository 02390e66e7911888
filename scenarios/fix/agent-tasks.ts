// The two things that the fix loop asks of an agent.
import { lstatSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { z } from 'zod';
import { UnusableAnswer, type Agent } from '../../agents/agent.js';
import { askForJson } from '../../agents/answer.js';
import { asData, renderPrompt } from '../../agents/prompts.js';
import { messageOf } from '../../config/errors.js';
import { cut, oneLine } from '../../config/text.js';
import { readLessons } from '../../store/lessons.js';
import type { Sources } from '../guard/names.js';
import { instructionsOf, slashed } from '../project/conventions.js';
import { SEEN, type Seen } from '../project/diagnostics.js';
import { readSource } from '../project/project.js';
import type { SpecHost, SpecRun } from '../project/run-spec.js';

const RECENT_LESSONS = 10;

const sentence = z.string().transform((text) => cut(oneLine(text), 500));
const diagnosisSchema = z.object({ cause: sentence, action: sentence, recoverable: z.boolean() });
export type Diagnosis = z.infer<typeof diagnosisSchema>;

/** How one version of a spec fared. */
export interface Trial {
  sources: Sources;
  run: SpecRun;
  /** Of its tests, of tsc and of ESLint. */
  faults: string[];
}

export async function diagnose(spec: string, trial: Trial, agent: Agent): Promise<Diagnosis> {
  const pictures = picturesOf(trial);
  const prompt = renderPrompt(agent.workspace, 'diagnose-spec', {
    spec: [...trial.sources]
      .slice(0, 10)
      .map(([path, text]) => asData(path === spec ? 'spec' : 'page object', text))
      .join('\n\n'),
    failure: evidenceOf(trial),
    screenshots:
      pictures.length > 0
        ? `${pictures.length} screenshots of the first failing test follow, in order. The last is of the failure.`
        : 'There is no screenshot.',
  });
  return askForJson(agent, { name: 'diagnose', access: 'answer', prompt, pictures }, diagnosisSchema);
}

/** Gives the agent a copy of the spec and its page objects, and returns them as it left them. */
export async function askForFix(
  spec: string,
  trial: Trial,
  advice: { diagnosis?: Diagnosis; refusal: string[] },
  agent: Agent,
  host: SpecHost,
): Promise<Sources> {
  const { workspace, project, scratch } = host;
  const folder = mkdtempSync(join(scratch, 'fix-'));
  const names = namesOf(spec, trial.sources);
  for (const [path, name] of names) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), trial.sources.get(path) ?? '');
  }
  const others = [...names.values()].slice(1);
  const lessons = readLessons(workspace)
    .filter(({ topic }) => topic !== 'page')
    .slice(-RECENT_LESSONS);
  const prompt = renderPrompt(workspace, 'fix-spec', {
    file: JSON.stringify(basename(spec)),
    pageObjects:
      others.length > 0
        ? `What it imports is here too, and may be edited: ${JSON.stringify(others)}. Leave the paths in imports as they are.`
        : '',
    failure: evidenceOf(trial),
    diagnosis: [
      ...(advice.diagnosis ? [asData('diagnosis', advice.diagnosis)] : []),
      ...(advice.refusal.length > 0
        ? [`Your last edit was refused, and has been undone:\n\n${asData('refusal', advice.refusal.join('\n'))}`]
        : []),
    ].join('\n\n'),
    instructions: instructionsOf(project),
    lessons: lessons.length > 0 ? asData('lessons', lessons.map(({ text }) => text).join('\n')) : 'Nothing yet.',
  });
  await agent.perform({ name: 'fix-spec', access: 'write', folder, prompt, pictures: picturesOf(trial).slice(-1) });
  return new Map([...names].map(([path, name]) => [path, readBack(folder, name)]));
}

/** The spec lies at the top of the folder, so what is above it in the project comes down beside it. */
function namesOf(spec: string, sources: Sources): Map<string, string> {
  const names = new Map<string, string>();
  for (const path of sources.keys()) {
    let name = slashed(relative(dirname(spec), path)).replace(/^(\.\.\/)+/, '');
    while ([...names.values()].includes(name)) name = `other/${name}`;
    names.set(path, name);
  }
  return names;
}

function readBack(folder: string, name: string): string {
  if (!lstatSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    throw new UnusableAnswer(`The agent removed ${name}.`);
  try {
    return readSource(join(folder, name));
  } catch (error) {
    throw new UnusableAnswer(messageOf(error));
  }
}

function picturesOf({ run }: Trial): string[] {
  return run.tests.find(({ status }) => status === 'failed')?.screenshots ?? [];
}

/** In the first test that failed. */
export function seenIn({ run }: Trial): Seen {
  return (run.tests.find(({ status }) => status === 'failed')?.data[SEEN] ?? { faults: [] }) as Seen;
}

function evidenceOf(trial: Trial): string {
  const { faults: ofApp, page } = seenIn(trial);
  return [
    asData('log', trial.faults.join('\n\n')),
    ...(ofApp.length > 0 ? [asData('what the app reported', ofApp.join('\n'), 4000)] : []),
    ...(page ? [asData('the page at the failure', page, 10_000)] : []),
  ].join('\n\n');
}
