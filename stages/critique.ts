import { z } from 'zod';
import { filledLine } from '../agents/answer.js';
import { asData, renderPrompt } from '../agents/prompts.js';
import { appendCritique } from '../store/critiques.js';
import { aboutIdea, advisory, askForAdvice } from './advice.js';
import { describeFindings, picturesOf } from './evidence.js';
import { need } from './stage.js';

const MOST_STATES = 15;

const answerSchema = z.object({ critique: filledLine(1500) });

/** What the next days are told about this one. */
export const critique = advisory('critique', async (run) => {
  const { workspace, runId, date, gateResult, repair, diagnosis } = run;
  const outcome = run.page ? 'published' : 'aborted';
  const { paths, captions } = picturesOf(run);
  const prompt = renderPrompt(workspace, 'critique', {
    ...aboutIdea(run),
    outcome,
    findings: describeFindings(run, run.findings),
    screenshots: captions,
    evidence: asData('evidence', {
      coverage: gateResult?.coverage,
      states: gateResult?.states.slice(0, MOST_STATES),
      repair,
      diagnosis,
    }),
  });
  const answer = await askForAdvice(run, { name: 'critique', access: 'answer', prompt, pictures: paths }, answerSchema);
  appendCritique(workspace, { runId, date, title: need(run, 'idea').title, outcome, ...answer });
  return {};
});
