import { UserError } from '../../config/errors.js';
import { maskAll } from '../../config/secrets.js';
import { oneLine } from '../../config/text.js';
import { openWorkspace } from '../../config/workspace.js';
import { newSpec, usualPathOf } from '../../scenarios/codegen/new-spec.js';
import type { Feature } from '../../scenarios/gherkin/feature.js';
import { loadFeatures, type Selection } from '../../scenarios/gherkin/files.js';
import { CHROMIUM, isMeantFor } from '../../scenarios/steps/platforms.js';
import { FAIL, paint, PASS, printJson } from '../output.js';
import { specOptionsOf, type TargetOptions } from '../scenarios/options.js';
import { printIndented } from '../scenarios/print.js';

interface Options extends TargetOptions, Selection {
  out?: string;
  force?: boolean;
}

export default async function specNew(options: Options, words: string[]): Promise<number> {
  const workspace = openWorkspace(options.workspace);
  const isFile = words.some((word) => /\.feature$/i.test(word));
  if (isFile && words.length > 1) throw new UserError('One spec comes from one feature.', 'Run it once for each file.');
  const wish = isFile ? forTheWeb(loadFeatures(words, '.', options)[0] as Feature) : words.join(' ');
  const made = await newSpec(wish, options.out ?? usualPathOf(wish), {
    ...specOptionsOf(options, workspace),
    force: options.force,
  });
  const result = maskAll(made, workspace.secrets);
  const isWritten = result.faults.length === 0;
  if (options.json) {
    printJson({ verdict: isWritten ? 'pass' : 'fail', ...result });
  } else {
    console.log(`${isWritten ? paint('green', 'wrote') : paint('red', 'refused')}  ${oneLine(result.file)}`);
    printIndented([...result.faults, result.feature ?? '', ...result.learned.map((phrase) => `New step: ${phrase}`)]);
  }
  return isWritten ? PASS : FAIL;
}

function forTheWeb(feature: Feature): Feature {
  const scenarios = feature.scenarios.filter((scenario) => isMeantFor(scenario, CHROMIUM));
  if (scenarios.length > 0) return { ...feature, scenarios };
  throw new UserError(`Tags limit every scenario of ${feature.file} to phones.`, 'A spec runs only in a browser.');
}
