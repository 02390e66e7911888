export default {
  nothingShown: 'The brief was not checked: the page showed nothing to write scenarios for.',
  needsModel: 'Turning a brief into scenarios needs a model, and the sample agent has none.',
  setAgentOrWrite: (featurePath: string) =>
    `Set a real agent with "cyclegate init", or write the scenarios yourself in ${featurePath}.`,
  writing: 'the agent is turning the brief into scenarios',
  keptAsEdited:
    'You have edited them, so they were run as they are. Move the file away to have it written anew, or delete its first line to keep it.',
  keptWithoutAgent: 'They were run as they are, since no agent is set to write them anew.',
  changed: (remedy: string) => `The brief has changed since its scenarios were written. ${remedy}`,

  noScenario: (file: string) => `${file} has no scenario.`,
  writeOrDelete: 'Write one there, or delete it to have the agent do so.',
  cannotWrite: (featurePath: string, why: string) => `Cannot write ${featurePath}: ${why}.`,
  moveToWritable: 'Put the brief in a folder that you can write to.',

  describeTheApp: 'Say in a few sentences what a user can do in the app, and what it then shows.',
  named: (shown: string) => `The brief "${shown}"`,
  missing: (label: string, exists: boolean) => `${label} ${exists ? 'is not a file' : 'does not exist'}.`,
  nameTextFile: 'Name a text file that describes the app in plain words.',
  isGherkin: (label: string) => `${label} is Gherkin already.`,
  runAsScenarios: 'Run it with "cyclegate scenarios run".',
  unnamed: 'The brief',
  notUtf8: (label: string) => `${label} is not UTF-8 text.`,
  saveAsUtf8: 'Save it as plain text in UTF-8.',
  noWords: (label: string, isEmpty: boolean) => `${label} ${isEmpty ? 'is empty' : 'has no words'}.`,
  tooLong: (label: string, longestBrief: number) =>
    `${label} is longer than ${longestBrief.toLocaleString('en')} characters.`,
  shorten: 'Keep to what a user can do and see, or split it into several briefs.',

  agentFailed: (why: string) => `The agent wrote no scenarios for the brief. ${why}`,
  checkAgent: 'Check the agent with "cyclegate doctor", and run it again.',
  unusableAnswer: (why: string) => `Asked twice, the agent gave no usable scenarios for the brief. ${why}`,
  tryAnotherModel: 'Run it again, or name another model in tasks.brief. The answer must be {"feature": "<Gherkin>"}.',
  noScenarioLine: 'Its "feature" has no line that begins with "Scenario:".',

  loginFailed: 'The login that it needs failed.',
  writeBlocked: (write: string) => `Its ${write} was blocked. Allow writes with --allow-writes or gate.allowWrites.`,
  harmBlocked: (harm: string) => `Its ${harm} was blocked, as it may do harm. --throwaway allows it.`,
  hostBlocked: (host: string, stopped: string) =>
    `${host} was blocked. Allow it with --allow-host or gate.allowHosts. ${stopped}`,
  notChecked: (name: string) => `The scenario "${name}" was not checked.`,

  writeShortScenarios: 'Write a few short scenarios with built-in steps.',
  tooManyCharacters: (mostCharacters: number) => `It is longer than ${mostCharacters} characters.`,
  noSteps: 'It has no steps.',
  tooManyScenarios: (mostScenarios: number) => `It has more than ${mostScenarios} scenarios.`,
  tooManySteps: (mostSteps: number) => `It has more than ${mostSteps} steps.`,
  nativeStep: 'It has a step for a native app.',
  reachesOutside: 'It uses a saved login, a variable or an address outside its page.',
  waitsTooLong: (longestWaitSeconds: number) => `It waits more than ${longestWaitSeconds} seconds.`,
};
