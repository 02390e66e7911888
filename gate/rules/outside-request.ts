import { wordsOfRule } from '../../language/say.js';
import { blockedIn, isCodeOrData } from '../record/trail.js';
import { eachStep, type Rule } from './shared/rule.js';

const words = wordsOfRule('outside-request', {
  en: { blocked: (host: string) => `The page loads from ${host}, which is not in gate.allowHosts and was blocked.` },
  ko: { blocked: (host) => `${host} 호스트가 gate.allowHosts에 없어 요청을 차단했습니다.` },
});

export default {
  name: 'outside-request',
  level: 'warning',
  rank: 270,
  docs: { when: 'a picture, font or style sheet from another host was blocked', example: 'a photo from a stock site' },
  inspect: (trail) =>
    eachStep(trail, (step) =>
      blockedIn([step])
        .filter((request) => request.blocked === 'outside' && !isCodeOrData(request))
        .map(({ url }) => {
          const { host } = new URL(url);
          return { id: host, message: words.blocked(host) };
        }),
    ),
} satisfies Rule;
