export default {
  shellOnlyVariables: (unseen: string) => `A scheduler will not see this shell's ${unseen}.`,
  putThemInEnv: 'Put what a run needs in .env.',
  mendAndRunDoctor: 'Mend that, and run doctor again.',

  unreadableAlert: 'An alert that cannot be read',

  daemonStarted: (cron: string, timezone: string, root: string, next: string | undefined) =>
    `Keeping "${cron}" in ${timezone} for ${root}. Next slot: ${next}`,
  runningSlot: (slot: string) => `Running the slot of ${slot}`,
  daemonCannotStart: 'The daemon could not start the run. If this repeats, run "npm ci" where Cyclegate is installed.',
  undelivered: (count: number) => `Alerts not delivered: ${count}.`,

  wrapperKilled: 'The wrapper was killed, so the pipeline stopped.',

  alreadyCommitted: (folder: string) => `${folder} is already committed, so nothing is generated`,
  alreadyPublished: (date: string, folder: string) =>
    `${date} is already published, as ${folder}. --force adds another page.`,
  earlierPageWaits: (why: string) => `An earlier page still waits to be pushed. ${why}`,

  plainLesson: 'This took a repair. Check for it before you finish.',
  repairNeedsModel: 'A repair needs a model, and the sample agent has none.',
  repairAttempt: (number: number, result: string) => `Repair attempt ${number}: ${result}.`,
  writeLesson: 'write the lesson',

  cronStopped: {
    fault: 'No cron daemon seems to be running, so the entry would never fire.',
    remedy: 'Start it, as with "sudo service cron start".',
  },

  lookForDamage: 'look for damaged records',

  adviceFailed: (name: string, why: string) => `The ${name} task failed, which changes no outcome. ${why}`,

  repeatsSince: (title: string, repeats: string) => `"${title}" repeats "${repeats}", which has been published since.`,
  takingUp: (title: string, runId: string) => `Taking up "${title}" from run ${runId}`,

  noFileWritten: (said: string) =>
    `No file was written: the folder has no index.html.${said && ` The agent said: ${said}`}`,

  onlyRepeats: (repeats: string) => `Asked twice, the agent had only repeats. ${repeats}`,
  picked: (title: string, why: string) => `Picked "${title}". ${why}`,

  report: (report: string) => `Report: ${report}`,

  recall: (name: string) => `recall the ${name}`,

  repairChangedNothing: 'The repair changed nothing.',

  scenarioDropped: `The idea's scenario was dropped.`,
  targetNotWatched: (target: string | undefined) =>
    `scenarios.features names the target "${target}", which is not watched.`,
  spellAsInTargets: 'Spell it as it is in "targets".',

  round: (round: number, action: string) => `Round ${round}: ${action}`,
  walkthroughEndedEarly: (stopped: string) => `The walkthrough ended early, which changes no outcome. ${stopped}`,
  walkthrough: (report: string) => `Walkthrough: ${report}`,
  lead: (what: string, status: string) => `${what} (${status})`,

  heldLockTooLong: (runId: string) => `Run ${runId} held the lock past its deadline, and was ended.`,
  cutOff: (runId: string) => `Run ${runId} was cut off, by a power loss or a kill.`,

  lockHeld: 'Another run holds the lock.',

  lockStuck: (pid: number | undefined) =>
    `The workspace's lock is held past the deadline by ${pid ? `process ${pid}, which cannot be ended` : 'an unknown process'}.`,

  timedOut: (stage: string, seconds: number) =>
    `${stage === 'run' ? 'The run' : `The ${stage} stage`} timed out after ${seconds} s. If it needs longer, raise deadlines.${stage}.`,
  stoppedBy: (reason: string) => `The run was stopped by ${reason}.`,
  outcomeStands: 'The outcome stands.',
  noResult: 'ended without a result',
  pipelineDied: (death: string, said: string) => `The pipeline ${death}. ${said}`.trim(),
};
