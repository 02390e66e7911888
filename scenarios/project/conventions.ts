// What an agent should know of the project before it writes a test.
import { readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { readUserFile } from '../../config/user-file.js';
import { cut } from '../../config/text.js';
import { ifPresent } from '../../store/records.js';
import type { Project } from './project.js';

const MOST_FOLDERS = 2000;
const MOST_PAGE_OBJECTS = 30;
const LONGEST_INSTRUCTIONS = 20_000;
const SKIPPED = /^(\..*|node_modules|dist|build|coverage|logs|memory|site|test-results|playwright-report)$/;

/** Each AGENTS.md from the root down, so that the nearest has the last word. */
export function instructionsOf({ root, folders }: Project): string {
  const sections = folders.flatMap((folder) => {
    const path = join(folder, 'AGENTS.md');
    const text = readUserFile(path)?.trim();
    return text ? `From ${slashed(relative(root, path))}:\n\n${cut(text, LONGEST_INSTRUCTIONS)}` : [];
  });
  return sections.join('\n\n') || 'The project has no AGENTS.md.';
}

/** The files that export something, use Playwright's locators, and are no tests. Those nearest the spec come first. */
export function pageObjectsOf({ folders }: Project): Map<string, string> {
  const found = new Map<string, string>();
  const queue = new Set(folders.toReversed());
  for (const folder of queue) {
    for (const entry of ifPresent(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && !SKIPPED.test(entry.name) && queue.size < MOST_FOLDERS) queue.add(path);
      if (!entry.isFile() || !/\.[cm]?[jt]s$/.test(entry.name) || /\.(spec|test|config|d|min)\./.test(entry.name))
        continue;
      const text = smallText(path);
      const isPageObject = /\bexports?\b/.test(text) && /\bpage\.(getBy\w+|locator)\(/.test(text);
      if (isPageObject && found.size < MOST_PAGE_OBJECTS) found.set(path, text);
    }
  }
  return found;
}

export function slashed(path: string): string {
  return path.split(sep).join('/');
}

function smallText(path: string): string {
  try {
    return readUserFile(path) ?? '';
  } catch {
    return ''; // A bundle, and no page object.
  }
}
