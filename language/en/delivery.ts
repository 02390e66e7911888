export default {
  readLeftAlone: 'read what was left alone',
  dryRun: 'this is a dry run',
  notSetUp: 'TELEGRAM_BOT_TOKEN and TELEGRAM_CHAT_ID are not set ("cyclegate init" sets them)',
  notSent: (why: string) => `No message was sent: ${why}.`,
  putInOutbox: 'put the alert in the outbox',
  recordRun: 'record the run',
  removeNote: 'strike off a note',
  closeRun: 'close the run',
  nextRunRetries: 'The next run tries again.',
  noRoom: 'The disk had no room to keep it.',
  undelivered: (count: number) => `${count === 1 ? '1 alert was' : `${count} alerts were`} not delivered.`,

  unsendable: (text: string) => `An alert cannot be sent: ${text}`,
  retrying: (seconds: number, why: string) => `${why}. Trying again in ${seconds} s`,

  pingFailed: (beat: string, why: string) => `HEARTBEAT_URL did not take the ${beat} ping: ${why}`,

  damaged: (path: string) => `${path} is damaged.`,

  noChatId: 'chat_id is empty: TELEGRAM_CHAT_ID is not set',

  checkToken: 'Check TELEGRAM_BOT_TOKEN in .env against what @BotFather gave.',
  checkChatId: 'Check TELEGRAM_CHAT_ID in .env, and add the bot to that chat.',
  addBot: 'Add the bot to the chat, and let it post there.',
  noToken: 'TELEGRAM_BOT_TOKEN is not set',
  unreachable: (why: string) => `Telegram is unreachable: ${why}`,
  tooLarge: 'Telegram answered 413: too large',
  notBotApi: (status: number) => `Telegram is unreachable: HTTP ${status} without an answer of the Bot API`,
  refused: (code: number, description: string) => `Telegram answered ${code}: ${description}`,
};
