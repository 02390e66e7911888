import type english from '../en/gallery.js';

export default {
  count: (pages) => `실제 브라우저에서 검사를 마친 작은 앱 ${pages}개`,
  sample: '샘플, 모델 미사용',
} satisfies typeof english;
