import type english from '../en/lint.js';

const KEY_WORDS: Record<string, string> = { key: '키', token: '토큰', bot: '봇', access: '액세스', private: '개인' };

export default {
  noViewport:
    'viewport 태그가 없습니다. <meta name="viewport" content="width=device-width, initial-scale=1"> 태그를 추가하세요.',

  emptyEntry: (entry) => `${entry} 파일이 비어 있습니다.`,
  noEntry: (entry, misplaced) =>
    `폴더의 최상위에 ${entry} 파일이 없습니다.${misplaced ? ` ${misplaced} 파일의 이름을 그렇게 바꾸세요.` : ''}`,

  nestedTooDeep: (maxDepth) => `요소의 중첩이 ${maxDepth}단계를 넘습니다. 태그를 닫으세요.`,
  openElement: (tagName, openedAt) => `${openedAt}번째 줄의 <${tagName}> 태그`,
  openToken: '태그나 주석, 스크립트',
  cutOff: (inside) => `페이지가 잘렸습니다. ${inside} 안에서 끝납니다.`,

  badName: '일부 시스템에서 쓸 수 없는 이름입니다. 영문자, 숫자, "-", "."만 쓰고 대소문자로 구별하지 마세요.',
  tooManyFiles: (maxFiles) =>
    `페이지의 파일이나 폴더가 ${maxFiles}개를 넘습니다. 줄이거나 lint.maxFiles 값을 늘리세요.`,
  symbolicLink: '심볼릭 링크는 어디든 가리킬 수 있습니다. 파일 자체를 넣으세요.',
  hiddenFile: '숨김 파일과 폴더는 게시하지 않습니다. 지우세요.',
  irregularFile: '일반 파일이 아닙니다. 지우세요.',
  pageTooLarge: (maxBytes, path) =>
    `${path}까지 센 페이지 크기가 ${maxBytes}바이트를 넘습니다. 줄이거나 lint.maxBytes 값을 늘리세요.`,

  badReference: (shown, why) => `${shown}: ${why}`,
  invalidAddress: '올바른 주소가 아닙니다.',
  localFile: '특정 컴퓨터에만 있는 파일입니다. 폴더에 넣으세요.',
  otherHost: (shown, host) =>
    `${shown}: 다른 호스트에서 가져옵니다. 파일을 폴더에 넣거나 gate.allowHosts에 "${host}" 호스트를 추가하세요.`,
  outsideFolder: '페이지의 폴더 밖에 있습니다.',
  otherCase: (otherCase) => `폴더에 있는 이름은 "${otherCase}"입니다. 웹 서버는 대소문자를 구별합니다.`,
  missingFile: '폴더에 없습니다. 파일을 추가하거나 참조를 지우세요.',

  syntaxError: (why) => `스크립트에 문법 오류가 있습니다: ${why}`,
  badImportMap: (why) => `import map이 올바른 JSON이 아닙니다: ${why}`,

  variable: (name) => `${name} 변수의 값`,
  keyOfKind: (kind) => kind.replace(/\w+/g, (word) => KEY_WORDS[word] ?? word),
  secret: (what) => `파일에 비밀 값이 들어 있습니다 (${what}). 지우고, 실제 키라면 새로 발급하세요.`,

  isUrl: (target) => `lint는 파일을 읽으므로 URL(${target})은 검사할 수 없습니다.`,
  nameFolder: '폴더를 지정하거나 "cyclegate qa"를 쓰세요.',
  badTarget: (target, exists) => `${target}: ${exists ? 'HTML 파일이 아닙니다' : '그런 경로가 없습니다'}.`,
  nameTarget: 'index.html이 있는 폴더나 HTML 파일을 지정하세요.',
  fileTooLarge: (maxBytes) => `크기가 ${maxBytes}바이트를 넘습니다. 줄이거나 lint.maxBytes 값을 늘리세요.`,
} satisfies typeof english;
