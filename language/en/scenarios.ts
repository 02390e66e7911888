export default {
  outOfAgentCalls: (mostAgentCalls: number) => `The agent is asked ${mostAgentCalls} times in one run, and no more.`,
  agentSilent: (why: string) => `The agent gave no answer: ${why}`,

  noneForPlatform: (platforms: string, leftOut: number) =>
    `No scenario is meant for ${platforms}: a tag limits ${leftOut === 1 ? 'the only one' : `all ${leftOut}`} to another platform.`,
  nameDevice: 'Name a device of that platform with --device or --webdriver, or remove the tag.',

  playwrightUnfinished: (said: string) => `Playwright Test did not finish: ${said}`,
  checkFlags: 'Check the flags, and run it again.',
  browserNotStarted: (error: string | undefined) => `The browser did not start: ${error}`,

  unknownReporter: (unknown: string) => `There is no reporter "${unknown}".`,

  couldNotRun: 'The scenarios could not be run:',
  cutShort: 'some were cut short.',
  runWithList: 'Run them again with --reporter list to see more.',
  pageSilent: 'The page stopped answering.',
  notStarted: 'It did not start',
  asRemembered: ', as remembered',

  partlyUnreadable: (path: string, lines: string) =>
    `${path} is used without what cannot be read in it: line ${lines}. Mend or delete that.`,
  noTarget: 'There is no target.',
  nameTarget: 'Name the app, or a device with a native one.',
  noTrace: "No trace is recorded, since it would hold the target's login.",
};
