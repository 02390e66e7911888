// A person who works in the same folders as Cyclegate. Every line that they write is unique, so that its loss shows.
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CATALOG, GALLERY_NAMES } from '../../publish/catalog.js';

const CP949 = Buffer.from([0xc7, 0xd1, 0xb1, 0xdb]);
const MARK = 'by hand';
const OWN_LINE = new RegExp(`${MARK} \\d+.*`, 'g');
export const withoutOwnLines = (text) => text.replace(new RegExp(`\n?${MARK} \\d+.*\n?`, 'g'), '\n').trimEnd();

export class Person {
  private lines = 0;
  /** What they have put into the settings. */
  comments = '';

  constructor(readonly box) {}

  line = () => `${MARK} ${++this.lines}`;

  /** As an editor would: whatever the file ends in, and with no line break of its own. */
  append(path, tail: Buffer | string = '\n') {
    const file = this.box.path(path);
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, Buffer.concat([Buffer.from(`\n${this.line()}`), Buffer.from(tail)]));
  }

  /** Git may refuse a person too. The hooks are the soak's own, and not for them. */
  git(...args) {
    try {
      return this.box.git('-c', 'core.hooksPath=/dev/null', '-c', 'core.editor=true', ...args);
    } catch {
      return '';
    }
  }

  commit(...flags) {
    this.git('commit', ...flags, '--message', this.line());
  }

  newestPage = () => `site/${this.box.list('site').findLast((name) => /^\d/.test(name)) ?? 'drafts'}`;

  /** What an alert asks for: finish what was begun, give the gallery its name back, pull and push. */
  tidyUp() {
    if (existsSync(this.box.path('site/.git/rebase-merge'))) this.git('rebase', '--quit');
    this.git('checkout', '-B', 'main');
    this.git('add', '--all');
    this.commit();
    this.git('pull', '--no-rebase', '--strategy-option=ours', 'origin', 'main');
    for (const gallery of GALLERY_NAMES.map((name) => join(this.box.site, name)).filter(existsSync)) {
      const own = readFileSync(gallery, 'utf8').match(OWN_LINE) ?? [];
      appendFileSync(join(this.box.site, 'README.md'), own.map((line) => `${line}\n`).join(''));
      rmSync(gallery);
    }
    this.git('add', '--all');
    this.commit();
    this.git('checkout', '-B', 'main');
    this.git('push', 'origin', 'main');
  }

  /** All that they have written, each with the place in which it is now. */
  work(): Set<string> {
    const grep = (...args) => this.git('grep', '-h', '--text', '-e', MARK, ...args);
    const memory = readdirSync(this.box.path('memory'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));
    const places = {
      'on disk': grep('--untracked'),
      'in the index': grep('--cached'),
      'in HEAD': grep('HEAD'),
      'in the log': this.git('log', '--format=%s', `--grep=${MARK}`),
      'in a stash': this.git('stash', 'list'),
      'in memory/': memory.join('\n'),
    };
    return new Set(
      Object.entries(places).flatMap(([place, text]) =>
        (text.match(OWN_LINE) ?? []).map((line) => `${line}, ${place}`),
      ),
    );
  }
}

type Deed = { weight: number; mayCostADay?: boolean; act: (person: Person) => void };

/** Between runs, only those that `mayCostADay` can keep a good page from being published. */
export const DEEDS: Record<string, Deed> = {
  'edits a file': { weight: 3, act: (person) => person.append('site/README.md') },
  'adds a file': { weight: 2, act: (person) => person.append(`site/notes/${person.line()}.txt`) },
  'stages a file': {
    weight: 2,
    act: (person) => (person.append('site/README.md'), person.git('add', 'README.md')),
  },
  'commits a file': {
    weight: 3,
    act: (person) => (person.append('site/README.md'), person.commit('--only', 'README.md')),
  },
  'mistypes in the list of pages': { weight: 1, act: (person) => person.append(`site/${CATALOG}`, '') },
  'edits the gallery': { weight: 1, mayCostADay: true, act: (person) => person.append('site/index.html') },
  'edits a page': { weight: 2, act: (person) => person.append(`${person.newestPage()}/index.html`) },
  'commits everything': {
    weight: 2,
    act: (person) => (person.append(`${person.newestPage()}/more.txt`), person.git('add', '--all'), person.commit()),
  },
  'pushes from another clone': {
    weight: 2,
    mayCostADay: true,
    act(person) {
      const clone = join(person.box.top, 'clone');
      if (!existsSync(clone)) person.git('clone', person.git('remote', 'get-url', 'origin'), clone);
      for (const args of [['fetch'], ['checkout', '-B', 'main', 'origin/main']]) person.git('-C', clone, ...args);
      person.append('../clone/elsewhere.txt');
      for (const args of [['add', '--all'], ['commit', '--message', person.line()], ['push']])
        person.git('-C', clone, ...args);
    },
  },
  amends: {
    weight: 3,
    mayCostADay: true,
    act: (person) => (person.append(`${person.newestPage()}/index.html`), person.commit('--all', '--amend')),
  },
  rewords: { weight: 1, mayCostADay: true, act: (person) => person.commit('--amend', '--only') },
  resets: {
    weight: 3,
    mayCostADay: true,
    act: (person) => (person.git('reset', 'HEAD~1'), person.append(`${person.newestPage()}/more.txt`)),
  },
  'resets softly': { weight: 1, mayCostADay: true, act: (person) => person.git('reset', '--soft', 'HEAD~1') },
  'resets hard': { weight: 1, mayCostADay: true, act: (person) => person.git('reset', '--hard', 'HEAD~1') },
  rebases: {
    weight: 2,
    mayCostADay: true,
    act: (person) => person.git('rebase', '--autostash', '--force-rebase', '--signoff', 'HEAD~1'),
  },
  'stops in a rebase': {
    weight: 1,
    mayCostADay: true,
    act(person) {
      person.git('-c', 'sequence.editor=echo break >>', 'rebase', '--interactive', 'HEAD~1');
      person.append('site/README.md');
    },
  },
  stashes: {
    weight: 2,
    act(person) {
      person.append('site/README.md');
      person.git('stash', '--include-untracked', '--message', person.line());
    },
  },
  'pops a stash': { weight: 2, mayCostADay: true, act: (person) => person.git('stash', 'pop') },
  'writes a lesson': { weight: 2, act: (person) => person.append('memory/lessons.md', '') },
  'mistypes in the history': { weight: 1, act: (person) => person.append('memory/runs.jsonl', '') },
  'saves CP949 among the critiques': { weight: 1, act: (person) => person.append('memory/critiques.jsonl', CP949) },
  'leaves notes in memory/': {
    weight: 1,
    act: (person) => ['outbox', 'running', 'waiting'].forEach((name) => person.append(`memory/${name}/notes.json`)),
  },
  'comments the settings': {
    weight: 2,
    act(person) {
      const comment = `\n// ${person.line()}`;
      person.comments += comment;
      appendFileSync(person.box.path('cyclegate.config.json'), comment);
    },
  },
};
