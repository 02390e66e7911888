export default {
  elementGone: (tag: string, name: string, id: string | undefined) =>
    `The ${tag} ${name ? `"${name}"` : `#${id}`} is gone.`,
  codeGone: (now: number, old: number) => `Most of the page's code is gone: ${now} of ${old} characters are left.`,

  replaysUnfinished: (why: string) =>
    `It cannot be told whether the page is repaired, as the replays did not end: ${why.split('\n')[0]}`,
  savesNothing: 'The page saves nothing.',
  onlyClipped: (cut: string) => `What was too wide is now only clipped. ${cut}`,
  onlyClippedSameSize: 'What was too wide is now only clipped: no size has changed.',

  textNoLongerShowsOn: (text: string, display: string) => `"${text}" no longer shows on ${display}.`,

  atStep: (number: number, device: string) =>
    `${number === 1 ? 'as the page opens' : `at step ${number}`} on a ${device}`,
  afterUse: (used: string) => `, after ${used.replace(/^T/, 't')}`,
  controlLost: (it: string, then: string) => `${it} is gone, hidden or disabled. It was there ${then}.`,
  textLost: (text: string, then: string) => `The text "${text}" no longer shows. It showed ${then}.`,
  effectLost: (deed: string, then: string) =>
    `The page no longer ${deed === 'save' ? 'saves' : `asks for a ${deed}`} ${then}.`,
  noLongerWorks: (used: string, when: string) => `${used} no longer does anything ${when}.`,

  aboutFailedControl: (it: string, predicate: string) => `${it}, at which the page failed, ${predicate}`,
  gone: 'is gone or hidden.',
  outOfReach: 'is out of reach.',
  disabled: 'is disabled or covered.',
  shrunk: 'has shrunk to a speck.',
  replaced: (name: string | undefined) => `has become another control, "${name}".`,
  onlySays: (token: string) =>
    `now only says "${token}". Nothing else bears on that and nothing follows from it, so it cannot be told from a stand-in.`,
  onlyLooks: 'now only changes some looks, and nothing follows from that.',
  nothingNew:
    'does nothing that it had not done before it threw. If the statement that threw had no work to do, that cannot be told.',
  stillDead: 'still does nothing.',

  key: (key: string) => `The key "${key}"`,
  timer: 'The timer',
  step: (kind: string) => `The "${kind}" step`,

  catchesAll: 'A new handler on the window catches every error.',
  consoleReplaced: 'console.error is replaced, so that no error can be logged.',
  detectsTesting: 'The page now asks whether it is being tested.',
  swallows: (guarded: string) => `A new catch swallows whatever goes wrong in ${guarded}`,
  loggedLower: (call: string) => `${call} is now only logged at a lower level.`,
};
