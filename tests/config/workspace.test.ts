import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findSecrets, mask } from '../../config/secrets.js';
import { parseSettings, settingsJsonSchema } from '../../config/settings-file.js';
import { cut, oneLine } from '../../config/text.js';
import { openWorkspace, salvageWorkspace } from '../../config/workspace.js';
import { AS_SAVED, folderWith, SEEDED } from '../support/fixtures.js';

const open = (files, env = {}) => openWorkspace(folderWith(files), env);
const faultOf = (content): any => salvageWorkspace(folderWith({ 'cyclegate.config.json': content }), {}).fault;

test.each(Object.entries(AS_SAVED))('files saved as %s read like clean ones', (_, save) => {
  const { env, settings } = open({
    '.env': save('TELEGRAM_BOT_TOKEN=1:abc\nTELEGRAM_CHAT_ID=-5\n'),
    'cyclegate.config.json': save('{\n  // mine\n  "name": " 하루 앱 ",\n}\n'),
  });
  expect([env, settings.name]).toEqual([{ TELEGRAM_BOT_TOKEN: '1:abc', TELEGRAM_CHAT_ID: '-5' }, '하루 앱']);
});

describe('.env', () => {
  test.each([
    'A="1:b"',
    "A='1:b'",
    'A=“1:b”',
    '  A = 1:b  ',
    'export A=1:b',
    'set A=1:b',
    '$env:A="1:b"',
    'A=1:b # note',
    'A=old\nA=1:b',
  ])('%j', (line) => {
    expect(open({ '.env': line }).env).toEqual({ A: '1:b' });
  });

  test('a Windows path keeps its backslashes inside double quotes', () => {
    expect(open({ '.env': String.raw`CYCLEGATE_BROWSER="C:\new\run.exe"` }).env.CYCLEGATE_BROWSER).toBe(
      String.raw`C:\new\run.exe`,
    );
  });

  test('the environment wins, unless it is empty', () => {
    expect(open({ '.env': 'A=file\nB=file' }, { A: 'shell', B: '' }).env).toEqual({ A: 'shell', B: 'file' });
  });

  test('.env.example sets nothing as it stands', () => {
    expect(open({ '.env': readFileSync('.env.example') }).env).toEqual({});
  });
});

describe('settings', () => {
  test.each(
    [
      ['{"langauge": "ko"}', 'unknown key "langauge"', 'Did you mean "language"?'],
      [
        '{"agent": {"type": "claude", "timeout_seconds": 5}}',
        'unknown key "agent.timeout_seconds"',
        '"agent.timeoutSeconds"',
      ],
      ['{"agent": {"command": ["x"]}}', 'unknown key "agent.command"', 'another "type"'],
      ['{"deadlines": {"genrate": 5}}', 'deadlines.genrate', '"deadlines.generate"'],
      ['{"gate": {"rules": {"overflw": "off"}}}', 'gate.rules.overflw', '"gate.rules.overflow"'],
      ['{"zzz": 1}', 'unknown key "zzz"', 'Known here: name, language'],
      ['{"agent": {"type": "gpt"}}', '"agent.type"', 'Correct "agent.type"'],
      ['{"agent": {"type": "command", "command": "node a.js"}}', 'expected array', 'Correct "agent.command"'],
      ['{"agent": {"type": "claude", "env": ["TELEGRAM_BOT_TOKEN"]}}', 'never given to an agent', 'agent.env[0]'],
      ['{"schedule": {"timezone": "Asia/Soul"}}', 'must be a time zone', 'schedule.timezone'],
      ['{"schedule": {"cron": "0 6 * *"}}', 'must be a cron expression', 'schedule.cron'],
      ['{"schedule": {"cron": "0 6 31 2 *"}}', 'has a next run', 'schedule.cron'],
      ['{"site": {"url": "me.example"}}', 'must be an address', 'site.url'],
      ['[]', 'the file', 'Correct the file'],
      ['{\n"name": "a"\n"language": "en"}', 'comma expected on line 3', 'Mend that line'],
      [`"${'x'.repeat(1 << 20)}"`, 'larger than 1 MB', 'at most 1 MB'],
    ].map(([content, message, remedy]) => ({ content, message, remedy })),
  )('a fault is named, with its remedy: $message', ({ content, message, remedy }) => {
    expect(faultOf(content)).toMatchObject({
      message: expect.stringContaining(message),
      remedy: expect.stringContaining(remedy),
    });
  });

  test('what is sound in broken settings still shapes the alert about them', () => {
    const folder = folderWith({ 'cyclegate.config.json': '{"name": "mine", "language": "ko", "site": 5}' });
    expect(salvageWorkspace(folder, {}).workspace.settings).toMatchObject({
      name: 'mine',
      language: 'ko',
      site: { dir: 'site' },
    });
  });

  test('any JSON is either taken or refused with a remedy', () => {
    const keys = fc.constantFrom(
      'agent',
      'site',
      'gate',
      'rules',
      'ignore',
      'type',
      'deadlines',
      'schedule',
      'cron',
      'x',
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.jsonValue({ maxDepth: 0 }),
        fc.dictionary(keys, tie('value')),
        fc.array(tie('value')),
      ),
    }));
    fc.assert(
      fc.property(value, (content) => {
        try {
          return parseSettings(content, 'settings').name === 'cyclegate';
        } catch (error: any) {
          return error.remedy.length > 0;
        }
      }),
      SEEDED,
    );
  });

  test('cyclegate.schema.json matches the schema ("npm test -- config -u" rewrites it)', async () => {
    await expect(`${JSON.stringify(settingsJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
      '../../cyclegate.schema.json',
    );
  });
});

describe('secrets', () => {
  test('are told from ordinary values', () => {
    const own = {
      MY_API_KEY: 'plainword',
      OTHER: 'x9f8e7d6c5b4a3z2y1',
      THEME: 'games for two',
      ANTHROPIC_MODEL: 'claude-example-4-20260101',
    };
    const inherited = {
      GITHUB_TOKEN: 'abcdef0123456789abcdef',
      KEYMAP: 'us-international-1',
      TOKENIZERS_PARALLELISM: 'disabled',
    };
    expect(
      findSecrets(own, inherited)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(['GITHUB_TOKEN', 'MY_API_KEY', 'OTHER']);
  });

  test('are masked wherever they stand', () => {
    fc.assert(
      fc.property(fc.stringMatching(/^[a-z0-9$&.*]{8,40}$/), fc.string(), fc.string(), (value, before, after) => {
        return !mask(before + value + after + value, findSecrets({ A_TOKEN: value }, {})).includes(value);
      }),
      SEEDED,
    );
    expect(mask('fatal: https://me:hunter2@host/x.git', [])).toBe('fatal: https://[login]@host/x.git');
  });
});

test('text is cut to its limit, on one line, and never inside a character', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', size: 'medium' }), fc.nat(60), (text, limit) => {
      const short = cut(oneLine(text), limit);
      return short.length <= limit && !/[\p{Surrogate}\p{Cc}]/u.test(short);
    }),
    SEEDED,
  );
});
