import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/** The file that would run under this name. On Windows a .cmd never counts, since it needs a shell. */
export function findProgram(name: string, path = ''): string | undefined {
  const places = isAbsolute(name) ? [name] : foldersOf(path).map((folder) => join(folder, name));
  const spellings = (place: string) =>
    process.platform === 'win32' && !/\.exe$/i.test(place) ? `${place}.exe` : place;
  return places.map(spellings).find(isExecutable);
}

export function foldersOf(path = ''): string[] {
  return path.split(delimiter).filter((folder) => isAbsolute(folder));
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
