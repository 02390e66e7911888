import { chmodSync, existsSync, realpathSync, statSync } from 'node:fs';
import { UserError } from '../../config/errors.js';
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
  // Zeros are UTF-16 without its mark, such as lines that PowerShell's >> added.
  if (!encode(text).equals(bytes) || text.includes('\0'))
    throw new UserError(
      `${path} is not UTF-8, so editing it would damage it. Nothing was changed.`,
      'Save it as UTF-8, and run "cyclegate init" again.',
    );
  const edited = edit(text);
  return () => {
    const file = existsSync(path) ? realpathSync(path) : path;
    const permissions = mode ?? statSync(file, { throwIfNoEntry: false })?.mode;
    if (edited !== text) writeAtomically(file, encode(edited), permissions);
    // The umask has had a say in a new file's.
    if (permissions !== undefined) chmodSync(file, permissions);
  };
}
