export default {
  unsetVariable: (name: string) => `The variable ${name} is not set.`,
  putItInEnv: 'Put it in .env.',
  badWebDriverUrl: 'The address of the WebDriver server is not a valid URL.',
  writeWebDriverUrl:
    'Write it as http://127.0.0.1:4723, or as https://name:${CLOUD_KEY}@host/wd/hub with the key in .env.',
  nameCapabilitiesFile: 'Name a file with one JSON object, as {"platformName": "Android"}.',
  capabilitiesAreText: 'The capabilities are text in place of a file.',
  capabilitiesMissing: (path: string) => `The capabilities file ${path} does not exist.`,
  notOneObject: (path: string) => `${path} does not hold one JSON object.`,
  capabilitiesTooDeep: (deepest: number) => `The capabilities are more than ${deepest} levels deep.`,
  flattenCapabilities: 'Flatten them.',
  capabilitiesNotW3c: 'The capabilities are not in the shape of W3C.',
  shapeCapabilities: '"alwaysMatch" is an object, "firstMatch" is a list of objects, and nothing stands beside them.',

  chooseFrom: (list: string) => `Choose from: ${list}.`,
  runStopped: 'The run was stopped.',
  noVerdict: 'It has no verdict. Run it again.',
  runAgain: 'Run it again.',
  couldNot: (what: string, why: string) => `Could not ${what}: ${why}`,

  killedBy: (exit: string) => `was killed by ${exit}`,
  exitedWith: (exit: string) => `exited with code ${exit}`,

  notHttp: 'the address is not a plain http(s) URL',
  noAnswerIn: (seconds: number) => `no answer in ${seconds} s`,

  notUtf8: (path: string) => `${path} is not UTF-8, or not all of it is.`,
  saveAsUtf8: 'Save it as UTF-8.',
  notAFile: 'it is not a file',
  fileTooLarge: 'it is larger than 1 MB',
  cannotRead: (path: string, why: string) => `Cannot read ${path}: ${why}.`,
  makeReadable: 'Make it a readable text file of at most 1 MB.',

  noSettings: (settingsFile: string, root: string) => `There is no ${settingsFile} in ${root}.`,
  nameWorkspace: 'Name the workspace with --workspace, or run "cyclegate init" there.',
};
