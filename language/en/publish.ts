export default {
  noGalleryName: (galleryNames: string) =>
    `The gallery has no name left: ${galleryNames} are all the site's own files.`,
  freeAGalleryName: 'Rename or remove one of them.',

  hookChangedPage: 'A git hook changed the page after it had passed, so the commit was taken back.',
  tameHook: "Have the hook leave Cyclegate's pages as they are.",
  concurrentCommit: 'Someone committed to the site at the same moment.',
  runAgain: 'Run again.',
  hookRefused: (why: string) => `A git hook refused the commit. ${why}`,
  runHooks: "Run the site's pre-commit and commit-msg hooks by hand to see why.",

  gitFailed: (command: string, exitCode: number, output: string) =>
    `git ${command} failed (exit ${exitCode})${output ? `: ${output}` : ' without a word.'}`,
  noGit: 'git was not found on PATH.',
  installGit: 'Install git, or add its folder to PATH.',
  gitTimedOut: (command: string | undefined, timeoutSeconds: number) =>
    `git ${command} timed out: the remote was silent for ${timeoutSeconds} s.`,
  checkRemote: 'Check the network and the remote, or raise site.timeoutSeconds.',

  jekyllWouldSpoil: (spoilt: string, hasMore: boolean, noJekyll: string) =>
    `GitHub Pages would drop or rewrite ${spoilt}${hasMore ? ' and more' : ''}, because the site has no ${noJekyll}. Nothing was committed.`,
  turnOffJekyll: (noJekyll: string, folder: string) =>
    `If Jekyll does not build the site, commit an empty ${noJekyll} in ${folder}. Otherwise run again, for another page.`,

  conflict: (path: string) => `The remote is ahead, and both it and the site changed ${path}.`,
  settleConflict: (folder: string) => `Run "git pull" in ${folder}, and settle the conflict.`,

  cannotMerge: (why: string) => `The remote is ahead, and its commits cannot be brought in. ${why}`,
  pull: (folder: string) => `Run "git pull" in ${folder}.`,
  noRemote: (folder: string) => `site.push is on, but ${folder} has no remote.`,
  addRemote: 'Run "cyclegate init --site-remote URL".',
  remoteAsksLogin: (said: string) => `The remote asks for a login, and nobody is there to give one: ${said}`,
  storeCredentials: 'Store credentials for it, or use an SSH key that has no passphrase.',
  needsSignature: (said: string) => `The remote takes only signed commits: ${said}`,
  signCommits:
    'Set commit.gpgSign and a key that the remote knows, and sign the commits that wait. Or lift that rule there.',
  pushRefused: (byHook: boolean, said: string) =>
    `${byHook ? 'The pre-push hook refused the push' : 'The remote did not take the push'}: ${said}`,
  mendAndRunAgain: 'Mend that and run again. A commit that is waiting is then pushed.',

  detachedHead: (folder: string) => `${folder} is on no branch (detached HEAD).`,
  checkOutBranch: 'Check out the branch that is published.',
  operationInProgress: (operation: string, folder: string) => `A ${operation} is in progress in ${folder}.`,
  finishOperation: (operation: string) => `Finish it there, or run "git ${operation} --abort".`,
  lockInUse: (lock: string, holder: number) => `${lock} exists, and git is at work as process ${holder}.`,
  finishCommand: 'Finish that command, such as a commit whose editor is open, and run again.',
  lockExists: (lock: string) => `${lock} exists, so another git may be at work.`,
  deleteLock: 'If none is, delete it. A later run does so once it is ten minutes old.',

  changedAfterPassing: (folder: string) => `${folder} was changed after it had passed, so it is not announced.`,
  checkOrReplace:
    'It was left as it is. Check it with "cyclegate qa", or make another page with "cyclegate run --force".',

  fixSigning:
    'Sign with a key that asks for nothing, or run "git config commit.gpgSign false" in the site\'s repository.',
  signingTimedOut: (timeoutSeconds: number) =>
    `Signing the commit did not end in ${timeoutSeconds} s. It may be waiting for a passphrase or a touch.`,
  signingFailed: (output: string) => `git could not sign the commit: ${output}`,

  notPlainFile: (file: string) => `${file} is not a plain file.`,
  makePlainFile: 'Make it one, or move it away.',
  concurrentEdit: (file: string) => `${file} was edited at the same moment.`,
};
