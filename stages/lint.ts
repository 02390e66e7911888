import { join } from 'node:path';
import { lintPage } from '../gate/lint/index.js';
import { readPage, writePage } from '../gate/lint/page.js';
import { withoutSecrets } from '../gate/lint/secrets.js';
import { need, type Stage } from './stage.js';

export const lint: Stage<'gate' | 'lint'> = {
  name: 'lint',
  run(run) {
    const { settings, secrets } = run.workspace;
    const page = readPage(need(run, 'draftFolder'), settings.lint);
    // The scratch folder goes with the run, and a rejected page is worth a look.
    writePage(withoutSecrets(page.files, secrets), join(run.logFolder, 'page'));
    return { files: page.files, findings: lintPage(page, { allowHosts: settings.gate.allowHosts, secrets }) };
  },
};
