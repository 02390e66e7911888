import { z } from 'zod';
import type { Text } from '../language/text.js';
import { issueMessage } from './issue-messages.js';

/** Cyclegate's own secrets, which no agent, test or login may ask for. */
export const WITHHELD_VARIABLE = /^(TELEGRAM_BOT_TOKEN|HEARTBEAT_URL)$/i;

const NAME_ONLY = issueMessage({
  en: 'must be the name of a variable, without its value',
  ko: '값 없이 환경 변수의 이름만 적어야 합니다',
});

/** A setting that names a variable. `refusal` is what it says of a withheld one. */
export function variableName(refusal: Text) {
  return z
    .string()
    .trim()
    .min(1)
    .regex(/^\w+$/, NAME_ONLY)
    .refine((name) => !WITHHELD_VARIABLE.test(name), issueMessage(refusal));
}
