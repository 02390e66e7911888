export default {
  checkServer: 'Check that the server is up.',

  stateRefused: (path: string, sign: string) => `The app does not take the login in ${path}: ${sign}.`,
  expiredOrEnded: 'It has expired or was ended.',
  notLoggedIn: (path: string, sign: string) => `The login by ${path} ran, but a fresh page is not logged in: ${sign}.`,
  endWithCheck:
    'End the scenario with a check of what only a logged-in user sees, and name a page behind the login as the target.',
  saveAnew: 'Save it anew with "npx playwright open --save-storage FILE URL", or log in by a scenario with --login.',

  signInOffered: 'it offers to log in',
  noSession: 'there is no session',
  stateRefusedByBrowser: (path: string) =>
    `The storage state ${path} is damaged: the browser refuses a cookie or a database in it.`,
  goesToLogin: 'it goes to its login page',
  endedByReset: 'A reset or a logout seems to have ended it. Log in by a scenario with --login.',
  keepsEnding: (path: string, mostEndings: number) =>
    `The session from ${path} has ended more than ${mostEndings} times in one check.`,
  lengthenSessions: "Let the test account's sessions last longer, and let nothing else log in with it meanwhile.",
  requestBlocked: (method: string, url: string | undefined, flag: string) =>
    `Its ${method} ${url} was blocked. If the app needs that, pass ${flag}. If not, renew the login.`,

  showsLoginForm: 'it shows a login form',
  answersWith: (failure: string) => `it answers with ${failure}`,
  redirects: 'it sends the browser to another address',
  requestFails: (request: string, failure: string | undefined) => `${request} fails (${failure})`,

  writeOne: 'Write one scenario that fills in the login form, submits it, and checks what follows.',
  nestedLogin: (path: string, line: number) => `${path}:${line}: a login cannot begin with another.`,
  unsetVariable: (path: string, line: number, name: string) =>
    `${path}:${line}: the login needs the variable ${name}, which is not set.`,
  addVariable: (name: string, env: string) => `Add the line ${name}=... to ${env}, or set it in the environment.`,
  featureMissing: (path: string) => `The login ${path} does not exist, or is not a file.`,
  nameFeature: 'Name a .feature file.',
  featureUnusable: (path: string, message: string) => `The login ${path} cannot be used. ${message}`,
  useBuiltInSteps: '"cyclegate scenarios steps" lists the built-in steps, which are all that a login may use.',
  notOneScenario: (path: string, count: number) =>
    `The login ${path} has ${count > 1 ? `${count} scenarios` : 'no steps'}.`,

  bothGiven: 'There is both a login and a storage state.',
  giveOne: 'Give --login or --storage-state, not both.',
  checkAccount: 'Check the account, its password, and that the steps fit the page.',

  stateMissing: (path: string) => `The storage state ${path} does not exist.`,
  stateExpired: (path: string, end: string | undefined) => `The login in ${path} expired on ${end} UTC.`,
  stateEmpty: 'holds no cookie and no storage',
  stateNotJson: (deepestJson: number) => `is damaged: it is not JSON of at most ${deepestJson} levels`,
  stateMisshapen: (place: string | undefined) => `is not in Playwright's format${place ? `, at ${place}` : ''}`,
  badState: (path: string, fault: string) => `The storage state ${path} ${fault}.`,

  noSavedLogin: (name: string, path: string) =>
    `There is no saved login "${name}": ${path} is missing or is no storage state.`,
  saveLogin: (name: string) =>
    `End a scenario that logs in with: I save the login as "${name}". Or name a file in scenarios.logins.`,

  formStillThere: 'The login form is still there.',
  failedAt: (place: string, why: string) => `The login failed at ${place}: ${why}`,
};
