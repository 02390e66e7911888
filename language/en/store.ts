export default {
  nonePaused: 'No run is paused.',
  startNewRun: '"cyclegate run" starts a new one.',
  noFreeIdea: (runId: string) => `Run ${runId} has no idea that is free of paid technology.`,
  pickAgain: '"cyclegate run" picks again.',
  noneAborted: 'No run was aborted, so there is nothing to recover.',
  listRuns: '"cyclegate status" lists the runs.',
  pageGone: (folder: string) => `its page is no longer in ${folder}`,
  madeNoPage: 'it made no page',
  unrecoverable: (runId: string, why: string) => `Run ${runId} cannot be recovered: ${why}.`,
  startAfresh: (date: string) => `"cyclegate run --date ${date}" starts afresh.`,
  otherOutcome: (runId: string, outcome: string, wanted: string) => `Run ${runId} is ${outcome}, not ${wanted}.`,
  noSuchRun: (runId: string, root: string) => `There is no run "${runId}" in ${root}.`,
  listRunIds: '"cyclegate status" lists the runs and their ids. --workspace names another folder.',
  alreadyTakenUp: (runId: string, folder: string) => `Run ${runId} is already taken up, and published as ${folder}.`,

  newerFile: (path: string, format: number, known: number) =>
    `${path} has format ${format}, and this Cyclegate reads format ${known}.`,
  update: 'Update Cyclegate. The file was left as it is.',

  keptAsBackup: (path: string, backup: string) => `${path} is not as Cyclegate wrote it, so it was kept as ${backup}.`,

  newerRecord: (source: string, format: number, known: number) =>
    `${source} holds a record of format ${format}, and this Cyclegate reads format ${known}.`,

  diskFull: 'The disk is full: free some space.',

  lookForLeftovers: 'look for processes left by the run',
  remove: (scratch: string) => `remove ${scratch}`,
};
