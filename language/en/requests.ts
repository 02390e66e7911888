export default {
  noPictures: 'The request names no pictures that are kept.',
  useTheButton: "Use the button on the run's page.",

  noSuchBuild: (name: string) => `The settings name no build "${name}".`,
  addBuild: 'Add one to cyclegate.config.json, as "builds": [{"name": "staging", "target": "http://localhost:5173"}].',
  buildHasNoScenarios: (name: string) => `The build "${name}" has no scenarios.`,
  nameFeatures: 'Name their files or folders in its "features".',
  buildOnDevices: (name: string) => `The build "${name}" runs on devices, where the gate cannot.`,
  addScenariosFlag: 'Add --scenarios.',

  invalidJson: 'The request is not valid JSON.',
  unusable: (faults: string) => `The request cannot be used: ${faults}.`,
  sendOrder: 'Send JSON such as {"command": "run"}. docs/dashboard.md lists what it takes.',

  fileTooLarge: 'The file is larger than 100 MB.',
  openFromDisk: 'Open it from the disk.',

  putToken: (tokenVariable: string, shortestToken: number) =>
    `Put ${tokenVariable}=<${shortestToken} or more random characters> in .env. "openssl rand -hex 16" makes one.`,
  needsToken: (exposed: string) => `Other machines could reach the dashboard at ${exposed}, so it needs a token.`,
  tokenTooShort: (tokenVariable: string) => `${tokenVariable} is too short.`,
  badPublicHost: (unfit: string) => `--public-host ${unfit} is not a host's name.`,
  writeHost: 'Write it as dash.example.com.',
  wrongHost: 'The dashboard does not answer to this name.',
  useLocalhost: 'Use localhost, or name it with --public-host.',
  crossOrigin: 'The request came from another page.',
  openDashboard: 'Open the dashboard itself.',

  notFound: 'There is nothing at this address.',
  maybePruned: 'It may have been pruned or removed.',
  bodyTooLarge: 'The request is too large.',
  sendLess: (mostBodyBytes: number) => `Send at most ${mostBodyBytes} bytes.`,

  portInUse: (port: number) => `Port ${port} is in use.`,
  choosePort: 'Close what has it, or choose another with --port. 0 takes any free one.',
  cannotListen: (host: string, port: number, why: string) => `Cannot listen on ${host}, port ${port}: ${why}`,
  checkHostAndPort: 'Check --host and --port.',

  busy: (isCheck: boolean) => `Another ${isCheck ? 'check' : 'cycle'} is at work.`,
  waitForIt: 'Wait for it to end.',
  commandNotStarted: (exit: string, output: string) => `The command did not start (exit ${exit}). ${output}`,
  runDoctor: 'Run "cyclegate doctor".',

  wrongToken: 'The token is missing or wrong.',
  sendToken: 'Send it as "Authorization: Bearer <token>".',
  readOnly: 'A page can only be read.',
  postToRuns: 'Runs are started with POST /api/runs.',
  notJson: 'The request is not JSON.',
  sendAsJson: 'Send it with "Content-Type: application/json".',
};
