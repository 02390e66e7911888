export default {
  restoreBaseline: 'Restore it from version control, or delete it and run with --update-baseline.',
  baselineMissing: (path: string) => `The baseline ${path} does not exist.`,
  makeBaseline: 'Make it with --update-baseline, or correct its path.',
  notABaseline: (path: string) => `${path} is not a baseline, and was left as it is.`,
  nameOtherFile: 'Name another file. --update-baseline makes one that does not exist yet.',
  newerBaseline: (path: string, version: number, known: number) =>
    `The baseline ${path} has format version ${version}, and this Cyclegate reads ${known}.`,
  update: 'Update Cyclegate.',
  baselineDamaged: (path: string, place: string, message: string) =>
    `The baseline ${path} is damaged at ${place}: ${message}.`,
  baselineTooLarge: (path: string) => `The baseline ${path} would be larger than 1 MB.`,
  splitBaseline: 'Give some targets a file of their own.',
  cannotWriteBaseline: (path: string, why: string) => `Cannot write the baseline ${path}: ${why}`,
  nameWritableFile: 'Name a file that can be written.',
  baselineUnusable: (why: string) => `The baseline cannot be used. ${why}`,
  checkBaselinePath: 'Check its path.',

  baselineFull:
    'The list of errors is full of known ones, so a new one may have gone untold. Mend some, or drop them with gate.ignore.',
  noBaselineNamed: (address: string) => `No file is named for the baseline of ${address}.`,
  useBaselineFlag: 'Name it with --baseline FILE, or with gate.baseline in the settings.',

  didNotEnd: (seconds: number) => `did not end within ${seconds} s`,
  resetFailed: (name: string, failure: string) => `The reset command ${name} ${failure}.`,
  runResetByHand:
    'Run it by hand: it must end with code 0, and ask nothing. The "startSeconds" setting gives it longer.',

  couldNotRun: (message: string) => `could not be run (${message})`,
  lastWords: (words: string) => `Its last words: ${words}`,
  printedNothing: 'It printed nothing.',

  starting: 'starting the app',
  duringCheck: 'during the check',
  answersAlready: (address: string) =>
    `${address} answers already, before the start command has run. That may be an old build.`,
  stopServer: 'Stop that server. To check it as it is, leave out --start or the "start" setting.',
  beforeAnswer: (address: string) => `before ${address} answered`,
  ended: 'ended',
  stillRan: 'still ran',
  notUp: (address: string, seconds: number, why: string, name: string, state: string) =>
    `${address} was not up after ${seconds} s (${why}). The start command ${name} ${state}.`,
  checkStartCommand:
    'Check that the command serves this address and port. If it needs longer, raise the "startSeconds" setting.',
  startFailed: (name: string, failure: string, when: string) => `The start command ${name} ${failure} ${when}.`,
  runStartByHand: 'Run the command by hand, and mend what it says.',
  checkStopped: 'The check was stopped.',

  startNeedsUrl: (address: string) => `A start command needs a URL to wait for, and "${address}" is none.`,
  nameUrl: 'Name the address at which the command serves the app, as http://localhost:3000. A folder needs no command.',
};
