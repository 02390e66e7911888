export default {
  browserNotExecutable: (named: string) => `CYCLEGATE_BROWSER names "${named}", which is not an executable file.`,
  setBrowserPath: 'Set it to the full path of Chrome, Chromium or Edge, or unset it.',

  noBrowser: 'No Chrome, Chromium or Edge was found, and none could be installed.',
  installBrowser: (playwrightCli: string) =>
    `Install one, or run: node "${playwrightCli}" install chromium. CYCLEGATE_BROWSER can name any executable.`,

  browserNotStarted: (executablePath: string, why: string | undefined) =>
    `The browser at ${executablePath} did not start: ${why}`,
  checkBrowser: 'Check that it runs, or set CYCLEGATE_BROWSER to another Chrome, Chromium or Edge.',

  browserDied: 'the browser died',
  couldNotCheck: (target: string, cause: string) => `Could not check ${target}: ${cause}`,
  checkAgain: 'Run the check again. If it fails again, report it with the page.',
  loggingIn: 'logging in',
  tabStoppedTwice: 'its tab stopped twice, and never in a replay',
  onScreen: (screen: string) => `On ${screen}`,
  didNotOpen: (maxSeconds: number) => `it did not open within ${maxSeconds} s (gate.maxSeconds)`,
  experimenting: (name: string) => `experiments for ${name}`,
  replaying: 'replaying what looks wrong',
  blankWhileBlocked: (blocked: string) =>
    `The page shows nothing while its requests to ${blocked} are blocked, so it cannot be checked.`,
  allowRequests: 'Allow the hosts with --allow-host or gate.allowHosts, or its writes with --allow-writes.',

  exploring: (actions: number, states: number) => `${actions} actions, ${states} states`,
  fourSteps: 'taking the four steps',

  answeredWith: (url: string, failure: string) => `${url} answered with ${failure}.`,
  checkAddress: 'Check the address, and that the site is up.',
  badIgnoreSelector: (selector: string) => `"${selector}" in gate.ignore is not a CSS selector.`,
  writeAsCss: 'Write it as you would in a style sheet.',

  noSuchFile: 'there is no such file',
  fileTooLarge: (mostMegabytes: number) => `it is larger than ${mostMegabytes} MB`,
  cannotUpload: (path: string, why: string) => `Cannot upload ${path}: ${why}.`,
  nameUpload: (mostMegabytes: number) =>
    `Name a readable file of at most ${mostMegabytes} MB with --upload or the setting "uploads", or leave it out for made-up files.`,

  giveLogin: 'If it asks for a login, give one with --login or --storage-state.',
  invalidUrl: (target: string) => `"${target}" is not a valid URL.`,
  writeUrl: 'Write it as http://host/path.',
  redirectsAway: (href: string, host: string) => `${href} redirects to another host, ${host}.`,
  nameThatAddress: 'Name that address instead, or allow the host with --allow-host.',
  unreachable: (href: string, code: string) => `${href} cannot be reached: ${code}.`,
  badStatus: (href: string, status: number) => `${href} answers with HTTP ${status}.`,
  notAPage: (href: string, type: string) => `${href} is ${type}, not a page.`,
  nameAPage: 'Name the address of an HTML page.',

  doesNotExist: 'does not exist',
  hasNoIndex: 'has no index.html',
  isNotHtml: 'is not an HTML file',
  badTarget: (target: string, fault: string) => `"${target}" ${fault}.`,
  nameTarget: 'Name a folder with an index.html, an HTML file, or a URL that starts with http.',
};
