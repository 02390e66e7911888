import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { UserError } from '../../config/errors.js';
import { timeZoneOf } from '../../config/settings.js';
import { isUrl } from '../../config/target-settings.js';
import type { WholeWorkspace } from '../../config/workspace.js';
import { LANGUAGES } from '../../language/languages.js';
import { printError } from '../output.js';
import type { Answers } from './answers.js';

/** Asks until `check` accepts each answer. Enter keeps what is shown in brackets. */
export async function interview(
  { settings, env }: WholeWorkspace,
  check: (answers: Answers) => void,
): Promise<Answers> {
  let isMuted = false;
  const output = new Writable({
    write(chunk: Buffer, _, done) {
      if (!isMuted) process.stderr.write(chunk);
      done();
    },
  });
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  const answers: Answers = {};
  const gaveUp = new Promise<undefined>((resolve) => terminal.once('close', () => resolve(undefined)));

  async function read(question: string, current?: string, isSecret = false): Promise<string | undefined> {
    const reply = terminal.question(`${question}${current ? ` [${current}]` : ''}: `);
    isMuted = isSecret;
    const typed = await Promise.race([reply.catch(() => undefined), gaveUp]);
    if (typed === undefined)
      throw new UserError('Stopped, and nothing was written.', 'Run "cyclegate init" to start again.');
    if (isMuted) process.stderr.write('\n');
    isMuted = false;
    return typed.trim() || undefined;
  }

  async function choose(question: string, options: string[], current: string): Promise<string> {
    const typed = (await read(question, current))?.toLowerCase() ?? current;
    return options.find((option) => option.startsWith(typed)) ?? choose(question, options, current);
  }

  async function ask(key: Exclude<keyof Answers, 'allowWrites'>, question: string, current?: string): Promise<void> {
    const answer = await read(question, current, key === 'telegramToken');
    try {
      // These agents are not whole until a later answer, so a stand-in fills the gap.
      const given = { ...answers, [key]: answer };
      if (key === 'agentUrl') check({ ...given, agentModel: 'later' });
      else if (key !== 'agent' || (answer !== 'command' && answer !== 'openai')) check(given);
      answers[key] = answer;
    } catch (error) {
      printError(error);
      await ask(key, question, current);
    }
  }

  async function askAboutApp(): Promise<void> {
    const isWatching = settings.targets.length > 0;
    do await ask('watch', `The app's URL or its built folder${isWatching ? ' (Enter adds none)' : ''}`);
    while (!answers.watch && !isWatching);
    if (!answers.watch || !isUrl(answers.watch)) return;
    await ask('start', 'A command that starts it, such as npm run dev (Enter if it is always up)');
    await ask('allowHost', 'Other hosts that it needs, such as its API at localhost:4000 (Enter for none)');
    await ask('login', 'A .feature file that logs in (Enter for none)');
    const mayWrite = await choose('May the check add and change data there? (yes, no)', ['yes', 'no'], 'no');
    if (mayWrite === 'yes') answers.allowWrites = true;
  }

  async function askAboutAgent(): Promise<void> {
    await ask(
      'agent',
      'Agent (sample: free, no model; claude: Claude Code; codex: Codex; openai: an OpenAI-compatible server; command: your own program)',
      settings.agent.type,
    );
    if (answers.agent === 'command') await ask('agentCommand', 'Its command line, such as node my-agent.mjs');
    if (answers.agent === 'openai') {
      await ask('agentUrl', 'Its address, such as http://localhost:11434/v1');
      await ask('agentModel', 'The model');
    }
  }

  try {
    const purpose = await choose(
      'What for (build: an agent builds a page a day; guard: check an app that you have, with no agent)',
      ['build', 'guard'],
      settings.targets.length > 0 ? 'guard' : 'build',
    );
    const builds = purpose === 'build';
    if (builds && settings.targets.length > 0)
      console.error('A run builds nothing while the settings have "targets". Remove those by hand.');
    await ask('name', `Name, for messages${builds ? ' and the gallery' : ''}`, settings.name);
    await ask('language', `Language (${LANGUAGES.join(', ')})`, settings.language);
    await ask('timezone', 'Time zone', timeZoneOf(settings));
    await (builds ? askAboutAgent() : askAboutApp());
    await ask(
      'telegramToken',
      'Telegram bot token from @BotFather (hidden; Enter skips)',
      env.TELEGRAM_BOT_TOKEN && 'set',
    );
    if (answers.telegramToken ?? env.TELEGRAM_BOT_TOKEN) {
      await ask('telegramTopic', 'Link to the topic (Copy Link in its menu; Enter for none)', env.TELEGRAM_THREAD_ID);
      if (!answers.telegramTopic?.startsWith('https:'))
        await ask('telegramChat', "The chat's id", env.TELEGRAM_CHAT_ID);
    }
    if (!builds) return answers;
    await ask('siteRemote', 'Git remote to push the site to (Enter skips)');
    await ask('siteUrl', 'Address where the site is served (Enter skips)', settings.site.url);
    return answers;
  } finally {
    terminal.close();
  }
}
