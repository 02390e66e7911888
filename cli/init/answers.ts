import { UserError } from '../../config/errors.js';
import type { Env } from '../../config/env.js';
import { withWatched, type WatchAnswers } from './watch.js';

/** One for each flag of init. What is left out stays as it is. */
export interface Answers extends WatchAnswers {
  name?: string;
  language?: string;
  agent?: string;
  agentCommand?: string;
  agentModel?: string;
  agentUrl?: string;
  telegramToken?: string;
  telegramChat?: string;
  telegramTopic?: string;
  siteRemote?: string;
  siteUrl?: string;
  cron?: string;
  timezone?: string;
}

type Section = Record<string, unknown>;

export function applyToSettings(current: Section, answers: Answers, root: string): Section {
  const section = (key: string, changes: Section) => {
    const merged = { ...(current[key] as Section), ...defined(changes) };
    return Object.keys(merged).length > 0 ? merged : undefined;
  };
  const type = answers.agent ?? (answers.agentCommand ? 'command' : undefined);
  const agentChanges = {
    type,
    command: answers.agentCommand && splitWords(answers.agentCommand),
    model: answers.agentModel,
    baseUrl: answers.agentUrl,
  };
  const keepsAgent = type === undefined || type === ((current.agent as Section | undefined)?.type ?? 'sample');
  return {
    ...current,
    ...defined({
      name: answers.name,
      language: answers.language,
      agent: keepsAgent ? section('agent', agentChanges) : defined({ ...forAnyAgent(current), ...agentChanges }),
      site: section('site', { url: answers.siteUrl, push: answers.siteRemote ? true : undefined }),
      targets: withWatched(current.targets, answers, root),
      schedule: section('schedule', { cron: answers.cron, timezone: answers.timezone }),
    }),
  };
}

/** A command, a model or a price belongs to one type of agent. These do not. */
function forAnyAgent({ agent }: Section): Section {
  const { timeoutSeconds, env } = (agent ?? {}) as Section;
  return { timeoutSeconds, env };
}

/** The agent's settings that a change of its type removes, such as: agent.model: "opus". */
export function droppedSettings(current: Section, wanted: Section): string[] {
  return Object.entries((current.agent ?? {}) as Section)
    .filter(([key]) => !(key in ((wanted.agent ?? {}) as Section)))
    .map(([key, value]) => `agent.${key}: ${JSON.stringify(value)}`);
}

export function telegramVariables({ telegramToken, telegramChat, telegramTopic }: Answers): Env {
  // A link to a topic, or to a message in it: https://t.me/c/<chat without -100>/<topic>[/<message>]
  const [, linkedChat, linkedTopic] = /^https:\/\/t\.me\/c\/(\d+)\/(\d+)/.exec(telegramTopic ?? '') ?? [];
  const checked = (value: string | undefined, form: RegExp, what: string, remedy: string) => {
    if (value === undefined || form.test(value.trim())) return value?.trim();
    throw new UserError(`That is not a Telegram ${what}.`, remedy);
  };
  return defined({
    TELEGRAM_BOT_TOKEN: checked(
      telegramToken,
      /^\d+:[\w-]+$/,
      'bot token',
      'It looks like 123456789:AA…, and comes from @BotFather.',
    ),
    TELEGRAM_CHAT_ID: checked(
      telegramChat ?? (linkedChat && `-100${linkedChat}`),
      /^(-?\d+|@\w+)$/,
      'chat id',
      'It looks like -1001234567890.',
    ),
    TELEGRAM_THREAD_ID: checked(
      linkedTopic ?? telegramTopic,
      /^\d+$/,
      'topic',
      'Give its number, or a link such as https://t.me/c/1234567890/42.',
    ),
  });
}

/** Quotes group words. A backslash is just a character, as in a Windows path. */
function splitWords(line: string): string[] {
  return [...line.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map(
    ([, double, single, bare]) => double ?? single ?? bare ?? '',
  );
}

function defined<T>(values: Record<string, T | undefined>): Record<string, T> {
  return Object.fromEntries(Object.entries(values).filter((entry): entry is [string, T] => entry[1] !== undefined));
}
