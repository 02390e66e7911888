import { AgentCrash, NothingDone } from '../agents/agent.js';
import { plainDiagnosis, type PlainCause } from '../alerts/causes.js';
import { messageOf } from '../config/errors.js';
import { cut } from '../config/text.js';
import { say } from '../language/say.js';
import { eachLanguage } from '../language/text.js';
import { textIn, withTranslations } from '../language/translations.js';
import { SpoiltByJekyll } from '../publish/jekyll.js';
import { PageChanged } from '../publish/settle.js';
import { SigningFailed } from '../publish/signing.js';
import { errorsIn, isDiskFull, type Diagnosis, type RunFinding } from '../store/run-record.js';
import { COULD_NOT_CHECK } from '../store/watch.js';

const BY_RULE: Record<string, PlainCause> = {
  'agent-answer': 'bad-answer',
  repeat: 'repeats',
  budget: 'budget',
  git: 'git',
  [COULD_NOT_CHECK]: 'browser',
};

/**
 * What code can say of a failure, with no agent. `error` is what a stage threw, and then the last finding tells of it.
 * `action` is what to do if the page is at fault.
 */
export function diagnoseByCode(
  findings: RunFinding[],
  error: unknown,
  zone: string,
  action = say.alerts.mendPage,
): Diagnosis | undefined {
  if (error === undefined) {
    const [first] = errorsIn(findings);
    if (!first) return undefined;
    const cause = eachLanguage((language) => cut(`${first.rule}: ${textIn(first, 'message')[language]}`, 300));
    return { kind: 'page', ...withTranslations({ cause, action }), recoverable: true };
  }
  if (isDiskFull(messageOf(error))) return plainDiagnosis('disk', zone);
  if (error instanceof AgentCrash)
    return error.trouble && plainDiagnosis(error.trouble.kind, zone, error.trouble.resets);
  if (error instanceof PageChanged) return plainDiagnosis('changed', zone);
  if (error instanceof SigningFailed) return plainDiagnosis('signing', zone);
  if (error instanceof SpoiltByJekyll) return plainDiagnosis('jekyll', zone);
  if (error instanceof NothingDone) return plainDiagnosis('nothing-done', zone);
  return plainDiagnosis(BY_RULE[findings.at(-1)?.rule ?? ''] ?? 'other', zone);
}
