import { once } from 'node:events';
import { salvageWorkspace } from '../../config/workspace.js';
import { openDashboard } from '../../dashboard/index.js';
import { CATALOGS } from '../../language/languages.js';
import type { CommonOptions } from '../command.js';
import { paint, printJson } from '../output.js';
import { whenAskedToStop } from '../signals.js';
import { listOf, numberOf } from '../scenarios/options.js';

const DEFAULT_PORT = 4680;

interface Options extends CommonOptions {
  port?: string;
  host?: string;
  publicHost?: string;
}

export default async function serve(options: Options): Promise<number> {
  const stopped = once(whenAskedToStop(), 'abort');
  const { url, needsToken, close } = await openDashboard({
    root: options.workspace,
    host: options.host,
    port: numberOf('--port', options.port, 0, 65_535) ?? DEFAULT_PORT,
    publicHosts: listOf(options.publicHost),
  });
  if (options.json) {
    printJson({ url, needsToken });
  } else {
    const words = CATALOGS[salvageWorkspace(options.workspace).workspace.settings.language].terminal;
    console.log(words.dashboardAt(url, needsToken));
    console.log(paint('dim', words.closeDashboard));
  }
  await stopped;
  await close();
  return 0;
}
