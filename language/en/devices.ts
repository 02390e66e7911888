export default {
  noSuchDevice: (isAll: boolean, name: string) => `The settings name no device${isAll ? '' : ` "${name}"`}.`,
  addDevice: 'Add one to scenarios.devices.',
  manyPlatforms: '"firstMatch" names more than one platform.',
  splitDevices: 'Make a device of each, in scenarios.devices.',

  browserNeedsTarget: (name: string) => `${name} is a browser, and has no target to open.`,
  nameTarget:
    'Name the app with --target, or "target" in the settings. For a native app, give the capabilities a platformName and no browserName.',
  loginInUrl: "WebDriver cannot send the login in the target's URL.",
  dropLoginFromUrl: "Name an address that needs none, or run in Cyclegate's own browser.",
  beginsLoggedOut: "Scenarios on a device begin logged out: the target's login works only in Cyclegate's own browser.",
  loopbackTarget: (name: string, origin: string) =>
    `${name} may not reach ${origin}, which is on this machine's loopback.`,

  clientNotStarted: 'The WebDriver client did not start.',
  reinstall: 'Install Cyclegate again.',

  brokerGone: {
    message: 'The process that held the sessions has ended.',
    remedy: 'Run it again.',
  },

  stillOpening: (name: string) => `${name} is still opening a session. It is closed as soon as it is open.`,

  stoppedAnswering: 'stopped answering',
  noAnswerIn: (commandSeconds: number) => `no answer in ${commandSeconds} s`,
  lostSession: 'lost the session',
  checkDevice: 'See its log, and check the device. If it is only slow, raise scenarios.commandSeconds.',

  startServer: 'Start the server, or correct its address. Appium listens at http://127.0.0.1:4723.',
  serverFault: (name: string, address: string, what: string, said: string) =>
    `${name}: The WebDriver server at ${address} ${what}: ${said}`,
  doesNotAnswer: 'does not answer',
  raiseSessionSeconds: 'See its log. If the device needs longer to start, raise scenarios.sessionSeconds.',
  openedNoSession: 'opened no session',
  refusedSession: 'refused a session',
  notW3c: 'its answer is not W3C WebDriver',
  sessionNotClosed: (id: string) => `did not close the session ${id}`,
  closeItThere: 'Close it there.',
  checkCredentials: 'Check the name and the key, in the URL or the capabilities.',
  checkPath: 'Check the path of the URL. Clouds and Appium 1 need /wd/hub, and other servers no path.',
  checkCapabilities: 'Check the capabilities, and that the device is connected and free.',

  stepCannotRun: (file: string, line: number, shown: string, device: string, reason: string) =>
    `${file}:${line}: ${shown} cannot run on ${device}: ${reason}.`,
  tagScenario: (tags: string) => `Limit the scenario to its platform with a tag: ${tags}.`,
  needsApp: 'it needs a native app',
  needsOwnBrowser: "it needs Cyclegate's own browser",
  noStatus: 'WebDriver does not tell the status of a page',
  fixedScreen: "a phone's screen has one size",
  needsBrowser: 'it needs a browser',
  swipeInWebView: 'in a web view, only the whole screen can be swiped',
  needsWebView: 'it needs a browser or a web view',
  noAddresses: 'an app has no addresses, only deep links',
  fewKeys: (keysOfPhones: string) => `a phone's keyboard has only ${keysOfPhones}`,

  sourceNotXml: (reason: string) => `The app's page source is no XML: ${reason}.`,
  checkDriver: 'Check that the capabilities name a native app, and a driver such as UiAutomator2 or XCUITest.',
  sourceTooLarge: (limit: string) => `The app's page source has more than ${limit}.`,
  characters: (count: number) => `${count} characters`,
  elements: (count: number) => `${count} elements`,
  levels: (count: number) => `${count} levels`,
  showLess: 'Show less on this screen, or lower "appium:settings[snapshotMaxDepth]" in the capabilities.',

  noWayBack: 'This screen has no way back. Tap the button that leaves it.',
  noFocusedField: 'No field has the cursor. Tap one first.',

  screenChanged: 'The screen changed before the element could be used.',

  appUnknown: 'The app to restart is not known, and is not the one in front.',
  addCapability: (capability: string) => `Add "appium:${capability}" to the capabilities.`,

  noPermissionDialog: (buttons: string | undefined) =>
    `No permission dialog opened${buttons ? `, or none that is known. ${buttons}` : '.'}`,
  answerUnclear: (buttons: string) => `The answer would be a guess. ${buttons}`,
  dialogHasNoField: 'The dialog has no field for an answer.',
  noWebView: 'The app shows no web view, or none that may be debugged.',
  tapByName: (names: string) => `Tap a button of the dialog by its name: ${names}.`,
  dialogHasNoButton: 'The dialog has no button.',

  coveredOnClick: 'Something came up over the element as it was clicked.',
  textNotTaken: 'The field did not take the text.',

  widthRefused: (width: number, actual: number) =>
    `This browser's page cannot be made ${width} pixels wide, only ${actual}.`,
};
