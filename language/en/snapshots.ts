export default {
  checkAgain: 'Check the target again, and approve what that shows.',
  noSuchPictures: 'This run has no such pictures to approve.',
  changedSince: 'The snapshots have changed since this run.',
  pictureLost: (lost: string) => `The picture ${lost} is missing or damaged.`,

  badMask: (selector: string) => `"${selector}" in snapshotMasks is not a CSS selector.`,

  restore: 'Restore it, or save the screens as they look now with "cyclegate qa --update-snapshots".',
  folderIsFile: (dir: string) => `${dir} is a file, so it cannot hold snapshots.`,
  nameFolder: 'Name a folder.',
  noneSaved: (folder: string) => `There are no snapshots of this target: ${folder} is missing.`,
  saveThem: 'Save them with "cyclegate qa --update-snapshots", or name the folder that has them.',
  fileUnusable: (file: string, exists: boolean) => `The snapshot file ${file} is ${exists ? 'damaged' : 'missing'}.`,
  cannotSave: (folder: string, why: string) => `Could not save the snapshots in ${folder}: ${why}.`,
  makeRoom: 'Make room, or make the folder writable, and try again. The old snapshots are still there.',

  saving: 'saving snapshots',
  comparing: 'comparing with the snapshots',
  updateTimedOut: 'The time ran out before the snapshots were updated. They are as they were.',
  raiseMaxSeconds: 'Raise gate.maxSeconds.',
  checkPage: 'Check the page, and try again.',

  noFolderNamed: (target: string) => `No folder is named for the snapshots of ${target}.`,
  useSnapshotsFlag: 'Name it with --snapshots DIR, or with gate.snapshots in the settings.',

  captions: {
    before: 'Before',
    after: 'After',
    difference: 'Difference',
  },

  renderer: (browser: string, platform: string) => `${browser} on ${platform}`,
  otherBrowser: (was: string, is: string) =>
    `The snapshots were made by another browser version or platform: ${was}, and this is ${is}.`,
  otherFonts: (was: string) => `The snapshots were made with other fonts, or by another build of the browser (${was}).`,

  screenLost: (where: string) => `A screen that has a snapshot can no longer be reached ${where}.`,
  screenNew: (where: string) => `A new screen has no snapshot yet ${where}.`,
  theScreen: 'the screen',
  looksDifferent: (thing: string, where: string) => `T${thing.slice(1)} looks different from its snapshot ${where}.`,
  where: (device: string, last: string | undefined) =>
    `(on a ${device}, ${last ? `after: ${last}` : 'as the page opens'})`,
  mismatchAndDifferent: (mismatch: string) =>
    `${mismatch} Screens look different, which may be only for that. Look at them, and update the snapshots.`,
  mismatchButSame: (mismatch: string) => `${mismatch} The screens look the same, but update the snapshots.`,
  borrowed: (name: string) =>
    `This target has no snapshots under its own name, so it was compared with those of "${name}".`,
  mostlyVolatile: (where: string) =>
    `Most of a screen differs from visit to visit, and is left out of its snapshot ${where}.`,
  comparisonTimedOut: 'The time ran out before every snapshot was compared. Raise gate.maxSeconds.',
  tooManyScreens: (mostScreens: number) =>
    `Some screens have no snapshot. The nearest are kept, at most ${mostScreens} for a device, as far as gate.maxSeconds allows.`,
  tooTall: (tallestPicture: number) =>
    `A snapshot ends ${tallestPicture} pixels down the page, and what lies below was not compared.`,
  nothingShown: 'No snapshots were saved, as the page showed nothing.',
};
