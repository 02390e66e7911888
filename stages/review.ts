import { z } from 'zod';
import { line } from '../agents/answer.js';
import { renderPrompt } from '../agents/prompts.js';
import { ensureBrowser } from '../gate/browser/install.js';
import { serveFolder } from '../gate/target/static-server.js';
import { basePathOf } from '../publish/address.js';
import { aboutIdea, advisory, askForAdvice } from './advice.js';
import { copyOfPage } from './evidence.js';
import { need } from './stage.js';

const MOST_REMARKS = 5;

const answerSchema = z.object({
  remarks: z.array(z.object({ message: line(400), steps: z.array(line(200)).default([]) })),
});

/** The agent tries a page that has passed, for what code cannot judge: does it do what the idea promised? */
export const review = advisory('review', async (run) => {
  const { workspace } = run;
  const executablePath = await ensureBrowser(workspace.env);
  const { url, close } = await serveFolder(
    copyOfPage(run),
    basePathOf(workspace.settings.site.url, need(run, 'folder')),
  );
  try {
    const prompt = renderPrompt(workspace, 'review', { ...aboutIdea(run), url });
    const { remarks } = await askForAdvice(
      run,
      { name: 'review', access: 'answer', prompt, browser: { executablePath, url } },
      answerSchema,
    );
    return {
      findings: remarks
        .filter(({ message }) => message)
        .slice(0, MOST_REMARKS)
        .map(({ message, steps }) => ({ rule: 'review', severity: 'warning', message, steps: steps.slice(0, 12) })),
    };
  } finally {
    await close();
  }
});
