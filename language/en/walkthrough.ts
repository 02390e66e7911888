export default {
  stopped: 'The walkthrough was stopped.',
  round: (count: number, rounds: number) => `round ${count} of ${rounds}`,

  boxHidesText: (selector: string, text: string) =>
    `The box ${selector} hides a part of its text, with no way to scroll: "${text}".`,
  textTruncated: (shownLength: number, length: number, shown: string) =>
    `The page shows only the first ${shownLength} of ${length} characters: "${shown}".`,

  writeBlocked: (call: string) => `${call} was blocked, as --allow-writes was not given`,
  hostBlocked: (host: string) => `${host} was blocked, as --allow-host does not name it`,
  needsServer: (pathname: string) => `${pathname} needs the app's server, which --target can name`,

  tryingLead: (index: number, count: number) => `trying lead ${index} of ${count}`,
  followingPersona: `following the persona's steps`,

  afterUse: (it: string, message: string) => `After a use of ${it}, ${message}`,
  saysForEver: (text: string) => `the page says "${text}" for ever.`,
  answerIgnored: (call: string) => `${call} is answered, and the page shows nothing of it.`,
};
