// memory/lessons.md: what repairs have taught, in a file that a person may read and edit.
import { join } from 'node:path';
import { UserError } from '../config/errors.js';
import { cut, oneLine } from '../config/text.js';
import type { Workspace } from '../config/workspace.js';
import { say } from '../language/say.js';
import { appendLine } from './files.js';
import { readText } from './records.js';
import type { LeftAlone } from './run-record.js';
import { unreadableLines } from './unreadable.js';

const FORMAT = 1;
const HEADING = `# Lessons\n\n<!-- format: ${FORMAT}. One lesson to an item. Add, edit or remove them freely. -->\n\n`;
const MAX_LESSON = 500;

export interface Lesson {
  /** Both are missing from a lesson that a person added. */
  date?: string;
  /** What it is about: building pages, or writing specs. */
  topic?: 'page' | 'spec';
  text: string;
}

const lessonsFile = ({ paths }: Workspace) => join(paths.memory, 'lessons.md');

/** Oldest first. Any list item or paragraph is a lesson; headings and comments are not. */
export function readLessons(workspace: Workspace): Lesson[] {
  return readLessonsFile(workspace)
    .replace(/^[ \t]*<!--[^]*?-->|^#+ .*/gm, '')
    .split(/\n\s*\n|^[ \t]*(?:[-*+•]|\d+[.)])(?=\s)/m)
    .map(oneLine)
    .filter(Boolean)
    .map((item) => {
      const [, date, topic, text = item] = /^(\d{4}-\d\d-\d\d) \((page|spec)\): (.*)/.exec(item) ?? [];
      return { date, topic: topic as Lesson['topic'], text: cut(text, MAX_LESSON) };
    });
}

export function appendLesson(workspace: Workspace, { date, topic, text }: Required<Lesson>): void {
  const heading = readLessonsFile(workspace).trim() ? '' : HEADING;
  appendLine(lessonsFile(workspace), `${heading}- ${date} (${topic}): ${cut(oneLine(text), MAX_LESSON)}`);
}

export function unreadableLessons(workspace: Workspace): LeftAlone[] {
  return unreadableLines(lessonsFile(workspace));
}

function readLessonsFile(workspace: Workspace): string {
  const text = readText(lessonsFile(workspace)).replace(/\r\n?/g, '\n');
  const format = Number(/^<!-- format: (\d+)/m.exec(text)?.[1]);
  if (format > FORMAT) {
    throw new UserError(say.store.newerFile(lessonsFile(workspace), format, FORMAT), say.store.update);
  }
  return text;
}
