import { mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openWorkspace } from '../../config/workspace.js';
import { checkCitation, isRepeat, NEAR_LINES } from '../../walkthrough/citations.js';
import { LIMITS, readCodebase, writeCopy } from '../../walkthrough/codebase.js';
import { renderMarkdown } from '../../walkthrough/markdown.js';
import { screenOnly } from '../../walkthrough/screen-only.js';
import { AS_SAVED, folderWith, SEEDED } from '../support/fixtures.js';
import { isWindows } from '../support/sandbox.js';

const SOURCE = `${'// filler\n'.repeat(19)}async function 저장() {\n  await send('/old');\n  toast('Saved!'); hide(form);\n}\n`;
const LEAD = { what: 'It is gone', file: 'src/app.js', line: 21, quote: "send('/old')" };
const COPY = '/scratch/source';

const read = (folder) => readCodebase(folder, openWorkspace(folder, {}));
const inMemory = (files) => ({ root: '/nowhere', files: new Map<string, string>(Object.entries(files)) });
const check = (changes, codebase = inMemory({ 'src/app.js': SOURCE })): any =>
  checkCitation({ ...LEAD, ...changes }, codebase, COPY);

describe('a citation', () => {
  test.each([
    { line: 21 - NEAR_LINES },
    { line: '23' },
    { file: './src/../src/app.js' },
    { file: 'src\\app.js' },
    { file: `${COPY}/src/app.js` },
    { quote: "await   send('/old');\n toast(" },
  ])('stands with %j, and gets its true place', (changes) => {
    expect(check(changes)).toMatchObject({ file: 'src/app.js', line: 21, span: expect.anything() });
  });

  test.each([
    [{ line: 20 - NEAR_LINES }, 'does not stand'],
    [{ quote: "send('/new')" }, 'does not stand'],
    [{ quote: 'oast' }, 'does not stand'],
    [{ quote: 's.*d' }, 'too little'],
    ...['', '  ', '}', ');', 'async function', null].map((quote) => [{ quote }, 'too little']),
    ...[0, -1, 21.5, 'soon', null].map((line) => [{ line }, 'no line']),
    ...['', 'src', 'app.js', '../src/app.js', '/src/app.js', 'a\0b', 7].map((file) => [{ file }, 'no such']),
    [{ what: ' ' }, 'what is wrong'],
  ] as any)('is dropped with %j', (changes, why) => {
    expect(check(changes).why).toContain(why);
  });

  test.each(Object.entries(AS_SAVED))('stands in a file saved as %s', (_, save) => {
    const codebase = read(folderWith({ 'src/app.js': save(SOURCE) }));
    expect(check({ quote: "function 저장() {\n  await send('/old')" }, codebase)).toMatchObject({ line: 20 });
  });

  test('never stands unless its words are at the line that is reported', () => {
    const line = fc.array(fc.constantFrom('save', 'load(x)', '$.a', '[1]', '저장', '  '), { maxLength: 3 });
    const text = line.map((words) => words.join(' '));
    const squeezed = (some) => some.replace(/\s/g, '');
    fc.assert(
      fc.property(fc.array(text, { maxLength: 30 }), text, fc.nat(35), (lines, quote, cited) => {
        const found = check({ quote, line: cited }, inMemory({ 'src/app.js': lines.join('\r\n') }));
        if (found.span) expect(squeezed(lines.slice(found.line - 1).join(''))).toContain(squeezed(quote));
        else if (/save|load/.test(quote)) expect(lines[cited - 1] ?? '').not.toContain(quote.trim());
      }),
      SEEDED,
    );
    fc.assert(
      fc.property(fc.jsonValue(), (given) => 'why' in checkCitation(given, inMemory({}), COPY)),
      SEEDED,
    );
  });

  test('repeats another of the same place in any words, and not its neighbour on the line', () => {
    const codebase = inMemory({ 'src/app.js': SOURCE });
    const repeats = (one, other) => isRepeat(check(one), check(other), codebase);
    expect(repeats({}, { what: 'Reworded', line: 19, quote: 'await send' })).toBe(true);
    expect(repeats({ quote: "toast('Saved!')" }, { quote: 'hide(form)' })).toBe(false);
    expect(repeats({}, { quote: 'hide(form)' })).toBe(false);
  });
});

describe('the codebase', () => {
  test.skipIf(isWindows)('is copied without secrets, ignored files and links, and none of those can be cited', () => {
    const hidden = ['.env', 'src/.env.local', 'prod.env', 'dist/app.js', 'src/a.log', 'src/own/x.js', 'above.js'];
    const top = folderWith({
      '.git/HEAD': '',
      '.gitignore': 'above.js\n',
      'outside.js': SOURCE,
      ...Object.fromEntries([...hidden, 'node_modules/x.js', 'src/keep.log'].map((name) => [`app/${name}`, SOURCE])),
      'app/.env': `API_TOKEN=tok-0123456789\n${SOURCE}`,
      'app/.gitignore': AS_SAVED['UTF-16 LE']('dist/\n*.log\n'),
      'app/src/.gitignore': 'own\n!keep.log\n',
      'app/src/app.js': `${SOURCE}use('tok-0123456789');`,
      'app/logo.png': 'PNG',
    });
    const links = { 'out.js': '../outside.js', up: '..', 'secret.js': '.env', 'alias.js': 'src/app.js' };
    for (const [name, to] of Object.entries(links)) symlinkSync(to, join(top, 'app', name));
    const [codebase, copy] = [read(join(top, 'app')), folderWith()];
    writeCopy(codebase, copy);

    expect(readdirSync(copy, { recursive: true }).sort().join(' ')).toBe(
      '.gitignore logo.png src src/.gitignore src/app.js src/keep.log',
    );
    expect(readFileSync(join(copy, 'src/app.js'), 'utf8')).toContain("use('[API_TOKEN]')");
    for (const file of [...hidden, 'out.js', 'up/outside.js', 'secret.js', '../outside.js', join(top, 'outside.js')])
      expect(check({ file }, codebase).why, file).toContain('no such');
    for (const file of ['alias.js', join(top, 'app/src/app.js')])
      expect(check({ file }, codebase)).toMatchObject({ file: 'src/app.js', line: 21 });
  });

  test('is refused when it is missing, empty or too large', () => {
    const names = Array.from({ length: LIMITS.bytes / LIMITS.bytesOfAFile + 1 }, (_, index) => `${index}.js`);
    const folder = folderWith(Object.fromEntries(names.map((name) => [name, ''])));
    for (const name of names) truncateSync(join(folder, name), LIMITS.bytesOfAFile);
    mkdirSync(join(folder, 'empty'));
    expect(() => read(folder)).toThrow('more than 50 MB');
    expect(() => read(join(folder, 'empty'))).toThrow('holds no source');
    expect(() => read(join(folder, 'gone'))).toThrow('does not exist');
  });
});

test.each([
  ['It says "Saved!" (src/app.js:22). You have 2 item(s).', 'It says "Saved!" . You have 2 item(s).'],
  ["Nothing, as await send('/old'); fails in app.js", 'Nothing, as … fails in …'],
  ['A blank box. ```js\nif (x) y\n``` See `form.hidden` and `Save`', 'A blank box. … See … and `Save`'],
  ['It costs $4.50 at 10:30, and downloads notes.csv.', 'It costs $4.50 at 10:30, and downloads notes.csv.'],
])('of %j, the persona is told %j', (sees, told) => {
  expect(screenOnly(sees, ['Saved!'], inMemory({ 'src/app.js': SOURCE }))).toBe(told);
});

test('what an agent says stays text in the Markdown', () => {
  const text = '<img src=x>\n# [link](http://x)';
  const markdown = renderMarkdown({
    ...{ goal: text, persona: text },
    rounds: [{ round: 1, action: text, sees: text, leads: [], dropped: [], merged: 0 }],
    leads: [{ what: text, file: text, line: 1, quote: '```\nx', status: 'unverified', reason: text }],
  });
  expect(markdown).not.toMatch(/(?<!\\)(<img|\[link)/);
  expect(markdown).toContain('````\n```\nx\n````');
});
