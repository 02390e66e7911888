import { LEAVES_LOGIN, LOGIN_PATH } from '../../language/logins.js';
import { wordsOfRule } from '../../language/say.js';
import { allSteps, blockedIn, isData, type Exploration, type Step, type Trail } from '../record/trail.js';
import { asksForLogin, offersLogout, refusedIn } from '../session/wall.js';
import { eachStep, type Rule, type Suspicion } from './shared/rule.js';

const words = wordsOfRule('not-checked', {
  en: {
    ranOut: {
      actions: 'The actions ran out while there were still things to try. Raise gate.maxActions to go further.',
      time: 'The time ran out while there were still things to try. Raise gate.maxSeconds to go further.',
    },
    login:
      'The page asks for a login, and what lies behind that was not checked. A login is given with --login or --storage-state.',
    loginAgain:
      'The page asks for a login although one was given, and what lies behind that was not checked. Check that the server is up, and that the account may open this page.',
    scriptBlocked: (host: string) =>
      `A script from ${host} was blocked, so what it does was not checked. Allow it with --allow-host ${host}.`,
    requestBlocked: (request: string, host: string) =>
      `${request} was blocked, so what needs that server was not checked. Allow it with --allow-host ${host}.`,
  },
  ko: {
    ranOut: {
      actions: '시도할 것이 남았는데 동작 횟수를 다 썼습니다. 더 검사하려면 gate.maxActions 값을 늘리세요.',
      time: '시도할 것이 남았는데 시간이 다 되었습니다. 더 검사하려면 gate.maxSeconds 값을 늘리세요.',
    },
    login:
      '로그인을 요구하는 페이지여서 그 뒤의 화면은 검사하지 못했습니다. --login 또는 --storage-state 옵션으로 로그인하세요.',
    loginAgain:
      '로그인을 지정했는데도 페이지가 로그인을 요구해, 그 뒤의 화면은 검사하지 못했습니다. 서버가 떠 있는지, 그 계정으로 이 페이지를 열 수 있는지 확인하세요.',
    scriptBlocked: (host) =>
      `${host}의 스크립트를 차단해서 그 기능은 검사하지 못했습니다. --allow-host ${host} 옵션으로 허용하세요.`,
    requestBlocked: (request, host) =>
      `${request} 요청을 차단해서 그 서버가 필요한 부분은 검사하지 못했습니다. --allow-host ${host} 옵션으로 허용하세요.`,
  },
});

export default {
  name: 'not-checked',
  level: 'warning',
  rank: 200,
  docs: {
    when: 'part of the page went unseen: behind a login, for want of a blocked script or API, or because the actions or the time ran out; or a scenario that a model wrote could not be run',
    example: 'an app that shows only its sign-in form',
  },
  inspect(trail, exploration) {
    const { ranOutOf, trails } = exploration;
    const budget = ranOutOf && trail === trails[0] ? [{ id: 'budget', step: 0, message: words.ranOut[ranOutOf] }] : [];
    return [...loginWall(trail, exploration), ...blockedScripts(trail), ...blockedApis(trail, exploration), ...budget];
  },
} satisfies Rule;

function blockedScripts(trail: Trail): Suspicion[] {
  return eachStep(trail, (step) =>
    blockedIn([step])
      .filter(({ type }) => type === 'script')
      .map(({ url }) => {
        const { host } = new URL(url);
        return { id: host, message: words.scriptBlocked(host) };
      }),
  );
}

/** For a page that is being published, that is a `resource` error. */
function blockedApis(trail: Trail, { publishing }: Exploration): Suspicion[] {
  return eachStep(trail, (step) =>
    blockedIn([step])
      .filter((request) => request.blocked === 'outside' && isData(request) && !publishing)
      .map(({ url, method }) => {
        const { host, origin, pathname } = new URL(url);
        const request = `${method} ${origin}${pathname}`;
        return { id: `data ${host}`, message: words.requestBlocked(request, host) };
      }),
  );
}

function loginWall({ steps }: Trail, exploration: Exploration): Suspicion[] {
  const at = steps.findIndex(
    (step, index) => isWall(step, exploration) && !steps.slice(0, index).some(({ view }) => offersLogout(view)),
  );
  const message = exploration.hasLogin ? words.loginAgain : words.login;
  return at < 0 || gotIn(exploration) ? [] : [{ id: 'login', step: at, message }];
}

/** A login form; or a first page with no password, which the server has refused or sent to where one logs in. */
function isWall(step: Step, { isRunning }: Exploration): boolean {
  const { action, view } = step;
  const isTurnedAway =
    isRunning === true && action.kind === 'open' && (refusedIn(step) !== undefined || LOGIN_PATH.test(view.url));
  return !offersLogout(view) && (asksForLogin(view) || isTurnedAway);
}

/** The form went away once it was handed in, and not for an error page or for another form of its kind. */
function gotIn(exploration: Exploration): boolean {
  const all = allSteps(exploration);
  const attempts = all.filter((step, index) => {
    const before = all[index - 1];
    const isSubmit = step.control?.form !== undefined || step.action.kind === 'press' || before?.action.kind === 'fill';
    const isElsewhere = step.control?.kind === 'link' || LEAVES_LOGIN.test(step.control?.name ?? '');
    const wasFilled =
      before &&
      asksForLogin(before.view) &&
      before.view.controls.some(({ field }) => field?.type === 'password' && field.value);
    return isSubmit && !isElsewhere && wasFilled && step.action.kind !== 'open';
  });
  const writesOf = ({ requests }: Step) => requests.filter(({ method }) => method !== 'GET');
  const serverDecides = exploration.isRunning && attempts.some((step) => writesOf(step).length > 0);
  return attempts.some(
    (step) =>
      (!serverDecides || writesOf(step).some(({ failure }) => !failure)) &&
      !(exploration.isRunning && LOGIN_PATH.test(step.view.url)) &&
      !step.view.controls.some(({ field }) => field?.type === 'password'),
  );
}
