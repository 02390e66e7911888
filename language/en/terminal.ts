// A verdict or an outcome opens its line in English whatever the language, so that a script can look for it.
export default {
  started: (stage: string) => `${stage}: started`,
  done: (stage: string, time: string) => `${stage}: done in ${time}`,
  failed: (stage: string, time: string) => `${stage}: failed in ${time}`,
  notDue: 'No run is due.',
  dryRun: 'a dry run: nothing was committed or sent',
  noNewError: 'no target has a new error',
  healthy: 'every target is healthy',
  paused: (title: string, technology: string) =>
    `"${title}" needs paid technology: ${technology}. See "cyclegate resume --help".`,
  withExit: (exit: string) => `with exit ${exit}.`,
  used: (amount: string) => `Used: ${amount}`,
  notADay: (date: string) => `--date "${date}" is not a day.`,
  writeDay: 'Write it as YYYY-MM-DD, such as 2026-12-25.',
  badUsage: (why: string) => `Bad usage: ${why}`,
  seeHelp: 'See "cyclegate run --help".',
  daemonRuns: (folder: string) => `A daemon already runs for ${folder}.`,
  stopOtherDaemon: 'One is enough. Stop that one to start another.',
  dashboardAt: (url: string, needsToken: boolean) =>
    `The dashboard is at ${url}${needsToken ? ', and asks for the token' : ''}`,
  closeDashboard: 'Ctrl-C closes it. Runs that it started go on.',

  checked: (count: number, total: number) => `checked ${count} of ${total}`,
  reach: (actions: number, states: number, tried: number, found: number) =>
    `${actions} actions, ${states} ${states === 1 ? 'state' : 'states'}, ${tried} of ${found} controls`,
  codeShare: (percent: number) => `${percent}% of the code`,
  outOfBudget: (notReached: string) => `The budget ran out.${notReached && ` Not reached: ${notReached}`}`,
  writes: (count: number) => `${count} ${count === 1 ? 'write was' : 'writes were'} sent.`,
  avoided: (named: string, more: number) => `Avoided: ${named}${more > 0 ? ` and ${more} more` : ''}`,
  brief: (passed: number, failed: number, unchecked: number) =>
    `Brief: ${passed} passed, ${failed} failed, ${unchecked} not checked.`,
  briefFile: (file: string, isNew: boolean) => `The scenarios ${isNew ? 'were written to' : 'are those of'} ${file}`,
  snapshots: (compared: number, saved: number, folder: string) =>
    `Snapshots: ${compared} compared, ${saved} saved, in ${folder}`,

  line: (number: number) => `line ${number}`,
  counts: {
    passed: (count: number) => `${count} passed`,
    failed: (count: number) => `${count} failed`,
    skipped: (count: number) => `${count} not run`,
    leftOut: (count: number) => `${count} left out by a tag for another platform`,
    heals: (count: number) => `${count} ${count === 1 ? 'heal' : 'heals'}`,
  },
  heals: { remembered: 'as remembered', new: 'new', dropped: 'not remembered, since the scenario failed' },
};
