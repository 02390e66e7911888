// The failures of an agent that have a plain cause, told apart by what the CLIs and servers say.

export interface Trouble {
  kind: (typeof SIGNS)[number][0] | 'timeout' | 'not-started';
  /** When a limit ends: an ISO time, or the agent's own words. */
  resets?: string;
}

/** The first that fits counts: a usage limit also mentions credits, and both come with the status 429. */
const SIGNS = [
  ['usage-limit', /hit your [\w -]{0,30}limit|usage.limit.reached/i],
  ['credit', /credit balance is too low|quota exceeded|insufficient.(quota|credits?|balance)|exceeded your current quota|status:? 402/i],
  ['login', /not logged in|invalid (api|x-api).key|failed to authenticate|token has (expired|been revoked)|refresh token|status:? 401/i],
  ['rate-limit', /status:? 429|\(429\)/i],
  ['output-limit', /output token (maximum|limit)|incomplete response returned/i],
  ['turns', /maximum number of turns/i],
  ['server', /status:? 5\d\d|API Error: (Repeated )?5\d\d|high demand|ECONNRE(FUSED|SET)|connection (dropped|failed|refused)|stream disconnected/i],
] as const; // prettier-ignore

export function troubleIn(text: string): Trouble | undefined {
  const [kind] = SIGNS.find(([, sign]) => sign.test(text)) ?? [];
  const resets = kind?.endsWith('-limit')
    ? /(?:resets(?: at)?|try again at) ([^.·\n]{3,60})/i.exec(text)?.[1]
    : undefined;
  return kind && { kind, resets: resets?.trim() };
}
