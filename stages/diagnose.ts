import { z } from 'zod';
import { filledLine } from '../agents/answer.js';
import { asData, renderPrompt } from '../agents/prompts.js';
import { errorsIn } from '../store/run-record.js';
import { aboutIdea, advisory, askForAdvice } from './advice.js';
import { copyOfPage, describeFindings, picturesOf } from './evidence.js';

const answerSchema = z.object({ cause: filledLine(600), action: filledLine(600), recoverable: z.boolean() });

/** For a fault of the page. Code has already told the plain causes apart. */
export const diagnose = advisory('diagnose', async (run) => {
  const { paths, captions } = picturesOf(run);
  const prompt = renderPrompt(run.workspace, 'diagnose', {
    ...aboutIdea(run),
    findings: describeFindings(run, errorsIn(run.findings)),
    screenshots: captions,
    repairs: asData('repairs', run.repair?.attempts ?? 'None.'),
  });
  const answer = await askForAdvice(
    run,
    { name: 'diagnose', access: 'read', folder: copyOfPage(run), prompt, pictures: paths },
    answerSchema,
  );
  return { diagnosis: { kind: 'agent', ...answer } };
});
