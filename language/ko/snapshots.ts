import type english from '../en/snapshots.js';
import { withParticle } from './grammar.js';

export default {
  checkAgain: '대상을 다시 검사한 뒤 그 결과를 승인하세요.',
  noSuchPictures: '이 실행에는 승인할 스크린샷이 없습니다.',
  changedSince: '이 실행 뒤에 스냅샷이 바뀌었습니다.',
  pictureLost: (lost) => `${lost} 스크린샷이 없거나 손상되었습니다.`,

  badMask: (selector) => `snapshotMasks의 "${selector}" 값은 CSS 선택자가 아닙니다.`,

  restore: '파일을 복원하거나 "cyclegate qa --update-snapshots"로 지금의 화면을 저장하세요.',
  folderIsFile: (dir) => `${dir} 경로는 파일이라 스냅샷을 담을 수 없습니다.`,
  nameFolder: '폴더를 지정하세요.',
  noneSaved: (folder) => `이 대상의 스냅샷이 없습니다. ${folder} 폴더가 없습니다.`,
  saveThem: '"cyclegate qa --update-snapshots"로 저장하거나 스냅샷이 있는 폴더를 지정하세요.',
  fileUnusable: (file, exists) => `스냅샷 파일(${file})이 ${exists ? '손상되었습니다' : '없습니다'}.`,
  cannotSave: (folder, why) => `${folder} 폴더에 스냅샷을 저장하지 못했습니다: ${why}`,
  makeRoom: '공간을 확보하거나 폴더에 쓰기 권한을 준 뒤 다시 시도하세요. 이전 스냅샷은 그대로 있습니다.',

  saving: '스냅샷 저장 중',
  comparing: '스냅샷과 비교 중',
  updateTimedOut: '스냅샷을 갱신하기 전에 시간이 다 되었습니다. 스냅샷은 그대로입니다.',
  raiseMaxSeconds: 'gate.maxSeconds 값을 늘리세요.',
  checkPage: '페이지를 확인한 뒤 다시 시도하세요.',

  noFolderNamed: (target) => `${target}의 스냅샷 폴더가 지정되어 있지 않습니다.`,
  useSnapshotsFlag: '--snapshots DIR이나 설정의 gate.snapshots로 지정하세요.',

  captions: {
    before: '이전',
    after: '이후',
    difference: '차이',
  },

  renderer: (browser, platform) => `${browser}, ${platform}`,
  otherBrowser: (was, is) => `스냅샷은 다른 브라우저 버전이나 플랫폼(${was})에서 만든 것이고, 지금은 ${is}입니다.`,
  otherFonts: (was) => `스냅샷은 다른 글꼴이나 다른 브라우저 빌드(${was})로 만든 것입니다.`,

  screenLost: (where) => `스냅샷이 있는 화면에 더는 갈 수 없습니다 ${where}.`,
  screenNew: (where) => `새 화면에 아직 스냅샷이 없습니다 ${where}.`,
  theScreen: '화면',
  looksDifferent: (thing, where) => `${withParticle(thing, 'subject')} 스냅샷과 다르게 보입니다 ${where}.`,
  where: (device, last) => `(${device}, ${last ? `마지막 동작: ${last}` : '첫 화면'})`,
  mismatchAndDifferent: (mismatch) =>
    `${mismatch} 화면이 다르게 보이지만 그 때문일 수 있습니다. 확인한 뒤 스냅샷을 갱신하세요.`,
  mismatchButSame: (mismatch) => `${mismatch} 화면은 똑같이 보이지만 스냅샷을 갱신하세요.`,
  borrowed: (name) => `이 대상의 이름으로 된 스냅샷이 없어 "${name}"의 스냅샷과 비교했습니다.`,
  mostlyVolatile: (where) => `화면의 대부분이 방문할 때마다 달라져 스냅샷에서 뺐습니다 ${where}.`,
  comparisonTimedOut: '스냅샷을 모두 비교하기 전에 시간이 다 되었습니다. gate.maxSeconds 값을 늘리세요.',
  tooManyScreens: (mostScreens) =>
    `스냅샷이 없는 화면이 있습니다. 가까운 화면부터 기기마다 최대 ${mostScreens}개를 gate.maxSeconds 안에서만 저장합니다.`,
  tooTall: (tallestPicture) => `스냅샷은 페이지의 ${tallestPicture}픽셀까지만 담으므로 그 아래는 비교하지 못했습니다.`,
  nothingShown: '페이지에 아무것도 보이지 않아 스냅샷을 저장하지 않았습니다.',
} satisfies typeof english;
