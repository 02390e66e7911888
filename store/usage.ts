import { z } from 'zod';
import { say } from '../language/say.js';
import { joined, type Text } from '../language/text.js';

const amount = z.object({
  /** Cached tokens included. */
  inputTokens: z.number(),
  outputTokens: z.number(),
  /** Missing where the agent reports no cost and the settings give no price. */
  usd: z.number().optional(),
});
const call = amount.extend({ task: z.string(), agent: z.string(), model: z.string().optional() });

export const usageSchema = amount.extend({ calls: z.array(call) });

export type Amount = z.infer<typeof amount>;
export type AgentCall = z.infer<typeof call>;

export function sumOf(amounts: readonly Amount[]): Amount {
  const sum = (key: keyof Amount) => amounts.reduce((total, one) => total + (one[key] ?? 0), 0);
  const isPriced = amounts.some(({ usd }) => usd !== undefined);
  return {
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    usd: isPriced ? Number(sum('usd').toFixed(6)) : undefined,
  };
}

/** Undefined for a run whose agents reported nothing. */
export function usageOf(calls: AgentCall[]): z.infer<typeof usageSchema> | undefined {
  return calls.length > 0 ? { ...sumOf(calls), calls } : undefined;
}

/** Such as "12,400 tokens, $0.31". */
export function describeAmount({ inputTokens, outputTokens, usd }: Amount): Text {
  const cost = usd === undefined ? '' : `, $${usd.toFixed(usd < 0.1 ? 4 : 2)}`;
  return joined([say.agents.tokens(inputTokens + outputTokens), cost], '');
}
