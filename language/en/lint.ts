export default {
  noViewport: 'There is no viewport tag. Add <meta name="viewport" content="width=device-width, initial-scale=1">.',

  emptyEntry: (entry: string) => `${entry} is empty.`,
  noEntry: (entry: string, misplaced: string | undefined) =>
    `There is no ${entry} at the top of the folder.${misplaced ? ` Rename ${misplaced} to it.` : ''}`,

  nestedTooDeep: (maxDepth: number) => `Elements are nested more than ${maxDepth} deep. Close them.`,
  openElement: (tagName: string, openedAt: number) => `the <${tagName}> of line ${openedAt}`,
  openToken: 'a tag, comment or script',
  cutOff: (inside: string) => `The page is cut off: it ends inside ${inside}.`,

  badName: 'This name does not work on every system. Use letters, digits, "-" and ".", and do not rely on case.',
  tooManyFiles: (maxFiles: number) =>
    `The page has more than ${maxFiles} files or folders. Remove some, or raise lint.maxFiles.`,
  symbolicLink: 'A symbolic link can point anywhere. Put the file itself here.',
  hiddenFile: 'Hidden files and folders are never published. Remove it.',
  irregularFile: 'This is not a regular file. Remove it.',
  pageTooLarge: (maxBytes: number, path: string) =>
    `The page is larger than ${maxBytes} bytes, counted up to ${path}. Shrink it, or raise lint.maxBytes.`,

  badReference: (shown: string, why: string) => `${shown} ${why}`,
  invalidAddress: 'is not a valid address.',
  localFile: 'is a file on one machine. Put it in the folder.',
  otherHost: (shown: string, host: string) =>
    `${shown} comes from another host. Put the file in the folder, or add "${host}" to gate.allowHosts.`,
  outsideFolder: "lies outside the page's folder.",
  otherCase: (otherCase: string) => `is spelt "${otherCase}" in the folder, and web servers mind the case.`,
  missingFile: 'is not in the folder. Add it, or drop the reference.',

  syntaxError: (why: string) => `The script does not parse: ${why}.`,
  badImportMap: (why: string) => `The import map is not valid JSON: ${why}.`,

  variable: (name: string) => `the value of ${name}`,
  keyOfKind: (kind: string) => `${/^[AEIOU]/.test(kind) ? 'an' : 'a'} ${kind}`,
  secret: (what: string) => `The file holds ${what}. Remove it, and replace the key if it is real.`,

  isUrl: (target: string) => `${target} is a URL, and lint reads files.`,
  nameFolder: 'Name its folder, or use "cyclegate qa".',
  badTarget: (target: string, exists: boolean) => `${target} ${exists ? 'is not an HTML file' : 'does not exist'}.`,
  nameTarget: 'Name a folder that holds index.html, or an HTML file.',
  fileTooLarge: (maxBytes: number) => `It is larger than ${maxBytes} bytes. Shrink it, or raise lint.maxBytes.`,
};
