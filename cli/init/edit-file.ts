import { chmodSync, existsSync, realpathSync, statSync } from 'node:fs';
import { encodeLike } from '../../config/text.js';
import { readUserFile } from '../../config/user-file.js';
import { writeAtomically } from '../../store/files.js';
import { splitLines } from '../../store/lines.js';
import { readBytes } from '../../store/records.js';

/**
 * Works out an edit of a person's file, and returns the function that saves it. The file keeps its encoding,
 * its byte order mark and, unless `mode` is given, its permissions. A link to it stays a link.
 */
export function prepareEdit(path: string, edit: (text: string) => string, mode?: number): () => void {
  const [text, bytes] = [readUserFile(path) ?? '', readBytes(path)];
  const encode = (content: string) => Buffer.concat([splitLines(bytes).mark, encodeLike(bytes, content)]);
  const edited = edit(text);
  return () => {
    const file = existsSync(path) ? realpathSync(path) : path;
    const permissions = mode ?? statSync(file, { throwIfNoEntry: false })?.mode;
    if (edited !== text) writeAtomically(file, encode(edited), permissions);
    // The umask has had a say in a new file's.
    if (permissions !== undefined) chmodSync(file, permissions);
  };
}
