import type english from '../en/publish.js';

export default {
  noGalleryName: (galleryNames) => `갤러리에 쓸 이름이 남지 않았습니다. ${galleryNames} 파일이 모두 사이트의 것입니다.`,
  freeAGalleryName: '그중 하나의 이름을 바꾸거나 지우세요.',

  hookChangedPage: '검사를 통과한 페이지를 git 훅이 바꿔서 커밋을 되돌렸습니다.',
  tameHook: '훅이 Cyclegate의 페이지를 건드리지 않게 하세요.',
  concurrentCommit: '누군가 같은 순간에 사이트에 커밋했습니다.',
  runAgain: '다시 실행하세요.',
  hookRefused: (why) => `git 훅이 커밋을 거부했습니다. ${why}`,
  runHooks: '사이트의 pre-commit, commit-msg 훅을 직접 실행해 이유를 확인하세요.',

  gitFailed: (command, exitCode, output) =>
    `git ${command} 명령이 실패했습니다 (종료 코드 ${exitCode})${output ? `: ${output}` : '.'}`,
  noGit: 'PATH에서 git을 찾을 수 없습니다.',
  installGit: 'git을 설치하거나 그 폴더를 PATH에 추가하세요.',
  gitTimedOut: (command, timeoutSeconds) =>
    `git ${command} 명령이 시간 초과되었습니다. 원격 저장소가 ${timeoutSeconds}초 동안 응답하지 않았습니다.`,
  checkRemote: '네트워크와 원격 저장소를 확인하거나 site.timeoutSeconds 값을 늘리세요.',

  jekyllWouldSpoil: (spoilt, hasMore, noJekyll) =>
    `사이트에 ${noJekyll} 파일이 없어 GitHub Pages가 ${spoilt}${hasMore ? ' 등의' : ''} 파일을 빼거나 바꾸게 됩니다. 커밋하지 않았습니다.`,
  turnOffJekyll: (noJekyll, folder) =>
    `Jekyll로 빌드하는 사이트가 아니라면 ${folder}에 빈 ${noJekyll} 파일을 커밋하세요. Jekyll 사이트라면 다시 실행해 다른 페이지를 만드세요.`,

  conflict: (path) => `원격 저장소가 앞서 있고, 양쪽 모두 ${path} 파일을 바꿨습니다.`,
  settleConflict: (folder) => `${folder}에서 "git pull"을 실행하고 충돌을 해결하세요.`,

  cannotMerge: (why) => `원격 저장소가 앞서 있는데 그 커밋을 가져올 수 없습니다. ${why}`,
  pull: (folder) => `${folder}에서 "git pull"을 실행하세요.`,
  noRemote: (folder) => `site.push가 켜져 있는데 ${folder}에 원격 저장소가 없습니다.`,
  addRemote: '"cyclegate init --site-remote URL"을 실행하세요.',
  remoteAsksLogin: (said) => `원격 저장소가 로그인을 요구하는데 입력할 사람이 없습니다: ${said}`,
  storeCredentials: '자격 증명을 저장해 두거나 암호가 없는 SSH 키를 쓰세요.',
  needsSignature: (said) => `원격 저장소가 서명된 커밋만 받습니다: ${said}`,
  signCommits:
    'commit.gpgSign과 원격 저장소에 등록된 키를 설정하고 대기 중인 커밋에 서명하세요. 또는 원격 저장소에서 그 규칙을 끄세요.',
  pushRefused: (byHook, said) =>
    `${byHook ? 'pre-push 훅이 푸시를 거부했습니다' : '원격 저장소가 푸시를 받지 않았습니다'}: ${said}`,
  mendAndRunAgain: '문제를 고친 뒤 다시 실행하세요. 대기 중인 커밋은 그때 푸시됩니다.',

  detachedHead: (folder) => `${folder} 저장소가 어느 브랜치에도 있지 않습니다 (detached HEAD).`,
  checkOutBranch: '게시하는 브랜치를 체크아웃하세요.',
  operationInProgress: (operation, folder) => `${folder}에서 ${operation} 작업이 진행 중입니다.`,
  finishOperation: (operation) => `작업을 끝내거나 "git ${operation} --abort"를 실행하세요.`,
  lockInUse: (lock, holder) => `${lock} 파일이 있고 git이 ${holder}번 프로세스로 작업 중입니다.`,
  finishCommand: '편집기가 열려 있는 커밋 등 그 명령을 끝낸 뒤 다시 실행하세요.',
  lockExists: (lock) => `${lock} 파일이 있어 다른 git이 작업 중일 수 있습니다.`,
  deleteLock: '작업 중인 git이 없다면 파일을 지우세요. 10분이 지나면 다음 실행이 지웁니다.',

  changedAfterPassing: (folder) => `${folder} 폴더가 검사를 통과한 뒤에 바뀌어 게시 알림을 보내지 않습니다.`,
  checkOrReplace:
    '폴더는 그대로 두었습니다. "cyclegate qa"로 확인하거나 "cyclegate run --force"로 다른 페이지를 만드세요.',

  fixSigning: '아무것도 묻지 않는 키로 서명하거나 사이트 저장소에서 "git config commit.gpgSign false"를 실행하세요.',
  signingTimedOut: (timeoutSeconds) =>
    `커밋 서명이 ${timeoutSeconds}초 안에 끝나지 않았습니다. 암호나 터치를 기다리고 있을 수 있습니다.`,
  signingFailed: (output) => `git이 커밋에 서명하지 못했습니다: ${output}`,

  notPlainFile: (file) => `${file} 경로가 일반 파일이 아닙니다.`,
  makePlainFile: '일반 파일로 바꾸거나 다른 곳으로 옮기세요.',
  concurrentEdit: (file) => `${file} 파일이 같은 순간에 수정되었습니다.`,
} satisfies typeof english;
