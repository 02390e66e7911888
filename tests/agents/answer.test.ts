import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UnusableAnswer } from '../../agents/agent.js';
import { readJsonAnswer } from '../../agents/answer.js';
import { pickAnswerSchema, slugOf } from '../../agents/ideas.js';
import { resolveCommand } from '../../agents/program.js';
import { openWorkspace } from '../../config/workspace.js';
import { folderWith, SEEDED } from '../support/fixtures.js';
import { answer, idea } from '../support/sandbox.js';

const read = (text) => readJsonAnswer(text, pickAnswerSchema);
const noise = fc.string({
  unit: fc.constantFrom('{', '}', '"', '\\', '{"a":', '```json\n', 'word ', '\n', '{"x": 1}'),
});

test('the answer is found whatever stands around it or inside its strings', () => {
  fc.assert(
    fc.property(noise, noise, noise, (before, inside, after) => {
      const json = answer(idea('Found', { note: inside })).stdout;
      return read(`${before}\nHere: ${json}\n${after}`).ideas[0].title === 'Found';
    }),
    SEEDED,
  );
});

test('of a draft and a final answer, the last counts', () => {
  expect(read(`${answer(idea('Draft')).stdout} No, rather: ${answer(idea('Final')).stdout}`).ideas[0].title).toBe(
    'Final',
  );
});

test.each(
  [
    ['', 'is empty'],
    ['{"ideas": []}', 'at ideas: there is no idea'],
    [answer(idea(' \n')).stdout, 'ideas[0].title'],
    [answer(idea('A', { scores: { ...idea().scores, depth: 9 } })).stdout, 'ideas[0].scores.depth'],
    [answer(idea()).stdout.slice(0, -5), 'answer'],
    ['{"a" }'.repeat(150_000), 'no JSON object'],
    ['{"'.repeat(500_000), 'nested more than 100 levels'],
  ].map(([text, message]) => ({ text, message })),
)('an unusable answer is named (%#): $message', ({ text, message }) => {
  expect(() => read(text)).toThrow(UnusableAnswer);
  expect(() => read(text)).toThrow(message);
});

test('a slug is short and safe, whatever the title', () => {
  expect(['Bright Maze', 'Café d’Été', '한글', '../..'].map(slugOf)).toEqual([
    'bright-maze',
    'cafe-dete',
    'app',
    'app',
  ]);
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.string({ size: 'large' })), (title) =>
      /^(?=.{1,48}$)[a-z0-9]+(-[a-z0-9]+)*$/.test(slugOf(title)),
    ),
    SEEDED,
  );
});

test('paths in the command that exist in the workspace are made absolute, and node is found without PATH', () => {
  const workspace = openWorkspace(folderWith({ 'my agent.mjs': '' }), {});
  const [program, script, ...rest] = resolveCommand(
    ['node', 'my agent.mjs', '--fast', '', 'x'.repeat(5000)],
    workspace,
  );
  expect([program, rest]).toEqual([process.execPath, ['--fast', '', 'x'.repeat(5000)]]);
  expect(script.slice(0, -'/my agent.mjs'.length)).toBe(workspace.root);
});
