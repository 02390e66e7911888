import { z } from 'zod';
import { say } from '../language/say.js';
import type { Text } from '../language/text.js';
import { issueMessage } from './issue-messages.js';

/** Cyclegate's own secrets, which no agent, test or login may ask for. */
export const WITHHELD_VARIABLE = /^(TELEGRAM_BOT_TOKEN|HEARTBEAT_URL)$/i;

const NAME_ONLY = issueMessage(say.settings.notVariableName);

/** A setting that names a variable. `refusal` is what it says of a withheld one. */
export function variableName(refusal: Text) {
  return z
    .string()
    .trim()
    .min(1)
    .regex(/^\w+$/, NAME_ONLY)
    .refine((name) => !WITHHELD_VARIABLE.test(name), issueMessage(refusal));
}
