import type { Env } from './env.js';

export interface Secret {
  name: string;
  value: string;
}

/** Keys that announce themselves by their shape, whoever owns them. */
export const KEY_FORMATS: Record<string, RegExp> = {
  'Telegram bot token': /(?<!\d)\d{8,10}:AA[\w-]{33}(?![\w-])/g,
  'Anthropic key': /\bsk-ant-[a-z]+\d\d-[\w-]{20,}/g,
  'OpenAI key': /\bsk-(?:(?:proj|svcacct|admin)-[\w-]{32,}|[A-Za-z0-9]{48}\b)/g,
  'GitHub token': /\b(?:gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{50,})/g,
  'AWS access key': /(?<![A-Za-z0-9+/])(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9+/])/g,
  'Google API key': /(?<![\w+/-])AIza[\w-]{35}(?![\w+/-])/g,
  'Slack token': /\bxox[abprs]-\d{6,}-[\w-]{10,}/g,
  'Stripe key': /\b[rs]k_live_[A-Za-z0-9]{20,}/g,
  'private key': /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n)+[A-Za-z0-9+/=\s\\]{20,}/g,
};

const SECRET_NAME = /TOKEN(?!S|IZ)|SECRET|PASSW|CREDENTIAL|(^|_)(API)?KEY$|(^|_)PASS$|WEBHOOK|^HEARTBEAT_URL$/i;
const PUBLIC_NAME = /^(TELEGRAM_(CHAT_ID|THREAD_ID|API_BASE)|CYCLEGATE_\w+)$|(MODEL|BASE_URL|PROXY|DIR|PATH)$/i;
const SHORTEST_SECRET = 8;

/** What has a secret's name anywhere, and what looks like one among the workspace's `own` variables. */
export function findSecrets(own: Env, inherited: Env): Secret[] {
  const found = [
    ...Object.entries(own).filter(
      ([name, value]) => SECRET_NAME.test(name) || (!PUBLIC_NAME.test(name) && looksRandom(value)),
    ),
    ...Object.entries(inherited).filter(
      ([name, value]) =>
        /^(TELEGRAM_BOT_TOKEN|HEARTBEAT_URL)$/.test(name) || (SECRET_NAME.test(name) && looksRandom(value)),
    ),
  ];
  return maskable(found.flatMap(([name, value]) => formsOf(name, value.trim()).map((form) => ({ name, value: form }))));
}

/** Those that are long enough to be masked in any text, in the order in which `mask` needs them. */
export function maskable(secrets: Secret[]): Secret[] {
  return secrets.filter(({ value }) => value.length >= SHORTEST_SECRET).sort((a, b) => b.value.length - a.value.length);
}

export function looksRandom(value: string): boolean {
  return /^\S{16,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);
}

function formsOf(name: string, value: string): string[] {
  // A bot token's first half is the bot's public id.
  return name === 'TELEGRAM_BOT_TOKEN' ? [value, value.slice(value.indexOf(':') + 1)] : [value];
}

export function mask(text: string, secrets: readonly Secret[]): string {
  let masked = text;
  for (const { name, value } of secrets) masked = masked.replaceAll(value, () => `[${name}]`);
  for (const format of Object.values(KEY_FORMATS)) masked = masked.replace(format, '[key]');
  return masked.replace(/(https?:\/\/)[^\s/@"]{1,300}@/g, '$1[login]@');
}

/** A copy of plain data with every string in it masked. */
export function maskAll<T>(data: T, secrets: readonly Secret[]): T {
  const masked = JSON.stringify(data, (_, value: unknown) =>
    typeof value === 'string' ? mask(value, secrets) : value,
  );
  return JSON.parse(masked) as T;
}
