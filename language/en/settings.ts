export default {
  neverForAgent: 'is never given to an agent',
  notServerUrl: 'must be an address such as "http://localhost:11434/v1"',
  unknownAgent: 'must be "sample", "claude", "codex", "openai" or "command"',
  needsPrice: (type: string | undefined) => `needs a "price" for the ${type} agent, which reports no cost`,

  duplicateBuild: 'has two builds of one name',

  notCapabilities: 'must be an object, or the path of a JSON file that holds one',
  needsTargetOrDevices: 'needs a "target" or "devices"',
  tooManyDevices: 'takes at most 100 devices',
  badDeviceName: 'a name has 1 to 60 characters and no comma, and is not "all"',

  orFalse: (what: string) => `must be ${what}, or false`,
  aCommand: 'a command',
  aFile: 'the path of a file',
  needsSelectorOrMessage: 'needs a "selector" or a "message"',
  notHost: 'must be a host such as "cdn.jsdelivr.net" or "*.example.com"',
  aFeature: 'the path of a .feature file',
  aFolder: 'the path of a folder',

  neverForTest: 'is never given to a test',

  tooDeep: (path: string, levels: number) => `Cannot read ${path}: it is nested more than ${levels} levels deep.`,
  checkFile: 'Check that it is the right file.',
  invalidJson: (path: string, fault: string, line: number) => `${path} is not valid JSON: ${fault} on line ${line}.`,
  mendLine: 'Mend that line. Names and text need straight double quotes, and a backslash is written twice.',
  theFile: 'the file',
  correct: (name: string) => `Correct ${name}; docs/settings.md lists what it takes.`,
  didYouMean: (nearest: string) => `Did you mean ${nearest}?`,
  otherType: 'It belongs to another "type": set that, or remove it.',
  removeKey: (known: string) => `Remove it. Known here: ${known}.`,
  unknownKey: (key: string) => `unknown key ${key}`,

  notSiteUrl: 'must be an address such as "https://me.example/demos/"',
  notCron: 'must be a cron expression that has a next run, such as "0 6 * * *"',
  notTimeZone: 'must be a time zone such as "Asia/Seoul"',
  needsWeight: 'needs one weight above 0',

  notTarget: 'must be a folder or a URL, or an object such as {"target": "dist", "snapshots": "shots"}',

  notVariableName: 'must be the name of a variable, without its value',
};
