import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openWorkspace } from '../../config/workspace.js';
import { maskerOf } from '../../gate/session/mask.js';
import { follow, secretsOf } from '../../gate/session/state.js';
import { parseState } from '../../scenarios/login/state-file.js';
import { Target } from '../../targets/target.js';
import { AS_SAVED, folderWith, SEEDED } from '../support/fixtures.js';
import { cookie, LOGIN_FEATURE } from './notes-app.js';

const TOKEN = '5f0c2a1e-7b7d-4c8e-9a55-0d3e1f6b9c21';
const stateWith = (...cookies) => JSON.stringify({ cookies, origins: [] }, null, 2);

function loginOf(key, content, more = {}) {
  const files = { 'cyclegate.config.json': JSON.stringify({ gate: { [key]: 'the-file', ...more } }) };
  const root = folderWith({ ...files, ...(content !== undefined && { 'the-file': content }) });
  return new Target(openWorkspace(root), 'http://127.0.0.1:4100/').workspace.login;
}

function faultOf(key, content) {
  try {
    loginOf(key, content);
  } catch ({ message, remedy }) {
    return `${message} ${remedy}`;
  }
}

describe('the file of a login', () => {
  test.each([
    ['storageState', undefined, /does not exist.*--save-storage/],
    ['storageState', stateWith(cookie(TOKEN)).replace(`"${TOKEN}"`, TOKEN), /not JSON.*--save-storage/],
    ['storageState', JSON.stringify([cookie(TOKEN)]), /not in Playwright's format/],
    ['storageState', stateWith(cookie(TOKEN, { expires: 'soon' })), /at cookies\.0\.expires/],
    ['storageState', stateWith(), /holds no cookie/],
    [
      'storageState',
      stateWith(cookie(TOKEN, { expires: 1e9 }), cookie('en', { name: 'lang' })),
      /expired on 2001-09-09/,
    ],
    ['login', undefined, /does not exist.*\.feature file/],
    ['login', '', /cannot be used/],
    ['login', LOGIN_FEATURE, /:4: .*NOTES_PASSWORD, which is not set.*\.env/],
    ['login', `${LOGIN_FEATURE}  Scenario: Bob\n    When I click "Enter"`, /has 2 scenarios/],
    ['login', `Feature: A\n Scenario: B\n  When I whisper "Password" to "${TOKEN}"`, /Unknown step/],
  ])('%s %#: is named with its remedy, and not quoted', (key, content, fault) => {
    const said = faultOf(key, content);
    expect(said).toMatch(fault);
    expect(said).toContain('the-file');
    expect(said).not.toContain(TOKEN.slice(0, 8));
  });

  test('is not expired while one of its credentials lives', () => {
    const state = stateWith(cookie(TOKEN, { expires: 1e9 }), cookie(TOKEN, { name: 'remember' }));
    expect(faultOf('storageState', state)).toBeUndefined();
  });

  test('is one of the two', () => {
    expect(() => loginOf('login', LOGIN_FEATURE, { storageState: 'state.json' })).toThrow('both');
  });

  test.each(Object.entries(AS_SAVED))('may be saved in %s', (_, save) => {
    expect(loginOf('storageState', save(stateWith(cookie(TOKEN)))).mask(TOKEN)).toBe('[session]');
    const korean =
      '# language: ko\n기능: 로그인\n  시나리오: 로그인\n    만약 "비밀번호"에 "열려라 참깨!"를 입력한다\n';
    expect(loginOf('login', save(korean)).mask('열려라 참깨!')).toBe('[LOGIN_PASSWORD]');
  });

  test('is taken or refused with a remedy, whatever JSON it holds', () => {
    const states = fc.oneof(fc.jsonValue(), fc.record({ cookies: fc.array(fc.jsonValue()), origins: fc.jsonValue() }));
    const isHandled = (json) => {
      try {
        return Array.isArray(parseState(JSON.stringify(json), 'state.json').cookies);
      } catch (error) {
        return 'remedy' in error;
      }
    };
    fc.assert(fc.property(states, isHandled), SEEDED);
  });
});

describe('a session', () => {
  const stored = (items) => ({
    cookies: [],
    origins: [
      { origin: 'http://a', localStorage: Object.entries<string>(items).map(([name, value]) => ({ name, value })) },
    ],
  });

  test('takes over rotated credentials, and nothing else of a visit', () => {
    const theme = (value) => cookie(value, { name: 'theme' });
    const visited = [cookie('new'), theme('dark'), cookie(TOKEN, { name: 'cart' })];
    const { cookies } = follow(
      { cookies: [cookie('old'), theme('light')], origins: [] } as any,
      { cookies: visited, origins: [] } as any,
    );
    expect(cookies).toEqual([cookie('new'), theme('light')]);

    const before = { user: '{"accessToken":"a1"}', todos: `[{"id":"${TOKEN}"}]`, jwt: 'b1' };
    const after = { user: '{"accessToken":"a2"}', todos: `[{"id":"${TOKEN}0"}]`, jwt: '', draft: 'x' };
    expect(follow(stored(before), stored(after))).toEqual(stored({ ...before, user: after.user }));
  });

  test('is masked in any text, also where a token is cut short or encoded', () => {
    const tokens = fc.stringMatching(/^[\w+/=]{30,90}$/).map((text) => `a1${text}`);
    const property = fc.property(tokens, fc.string(), fc.integer({ min: 24, max: 99 }), (token, around, length) => {
      const mask = maskerOf(
        secretsOf(stored({ auth: JSON.stringify({ refresh_token: token, user: 'ada lovelace' }) })),
      );
      const text = [token, encodeURIComponent(token), `${token.slice(0, length)}…`].join(' ');
      expect(mask(`${around} ${text} ada lovelace`)).toBe(`${around} [session] [session] [session]… ada lovelace`);
    });
    fc.assert(property, SEEDED);
  });
});
