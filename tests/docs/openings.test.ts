// A guide page opens with a command and what it prints. This holds the form, and that the command exists.
// It does not run the command: when one prints something else, paste its output anew.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENT_COMMANDS } from '../../cli/agent-commands.js';
import { CHECK_COMMANDS } from '../../cli/check-commands.js';
import { CYCLE_COMMANDS } from '../../cli/cycle-commands.js';
import { DASHBOARD_COMMANDS } from '../../cli/dashboard-commands.js';
import { packageRoot } from '../../config/package-root.js';

const REFERENCE = ['code-map.md', 'commands.md', 'performance.md', 'rules.md'];
const COMMANDS = [...CYCLE_COMMANDS, ...CHECK_COMMANDS, ...DASHBOARD_COMMANDS, ...AGENT_COMMANDS];

const guides = readdirSync(join(packageRoot, 'docs')).filter(
  (name) => name.endsWith('.md') && !REFERENCE.includes(name),
);

function openingOf(page) {
  const text = readFileSync(join(packageRoot, 'docs', page), 'utf8').replaceAll('\r\n', '\n');
  return /^# .+\n\n```console\n([^]*?)\n```\n/.exec(text)?.[1].split('\n') ?? [];
}

/** What the command line would refuse in a line such as "$ cyclegate qa my-app --json". */
function unknownIn(line) {
  const typed = line.replace(/"[^"]*"| --workspace \S+/g, '').replace('$ cyclegate ', '');
  const command = COMMANDS.find(({ usage }) => `${typed} `.startsWith(`${usage.replace(/ [<[].*/, '')} `));
  if (!command) return [typed];
  const flags = Object.keys(command.options ?? {}).map((option) => /--[\w-]+/.exec(option)![0]);
  return (typed.match(/(?<= )--[\w-]+/g) ?? []).filter((flag) => flag !== '--json' && !flags.includes(flag));
}

test.each(guides)('docs/%s opens with a command and what it prints', (page) => {
  const lines = openingOf(page);
  expect(lines[0] ?? '', 'a console block follows the title').toMatch(/^\$ \S/);

  const commands = lines.filter((line) => line.startsWith('$ '));
  const output = lines.slice(lines.lastIndexOf(commands.at(-1)!) + 1);
  expect(output.join(''), 'what the last command prints').toMatch(/\p{L}/u);
  expect(output.join('\n'), "a path of the writer's machine").not.toMatch(/(?<!…)\/(home|Users|root|tmp)\//);

  expect(commands.filter((line) => line.startsWith('$ cyclegate ')).flatMap(unknownIn)).toEqual([]);
  const paths = commands.join(' ').match(/\b(examples|tests)\/[\w./-]+/g) ?? [];
  expect(paths.filter((path) => !existsSync(join(packageRoot, path)))).toEqual([]);
});
