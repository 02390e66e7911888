import { expect, test } from 'vitest';
import { click, control, opening, sightingsOf, step, view } from '../support/records.js';

const field = (type, value) => control(type, { kind: 'text', form: 0, field: { type, value, hint: '' } });
const enter = control('Entrer', { form: 0 });
const form = (value) => ({ view: view({ controls: [field('email', value), field('password', value), enter] }) });
const filled = [opening(form('')), step({ kind: 'fill', value: 'x' }, form('x'))];
const post = (more) => ({ requests: [{ url: 'http://app/entrer', method: 'POST', type: 'document', ...more }] });
const get = (more) => ({ url: 'http://app/me', method: 'GET', type: 'fetch', ...more });
const refused = get({ failure: 'HTTP 401' });

test.each([
  [
    'a form whose POST was blocked',
    [...filled, click(enter, post({ failure: 'net::ERR_FAILED', blocked: 'write' }))],
    true,
  ],
  [
    'a form that only leads to another',
    [...filled, click(enter, { ...form('x'), ...post({}) }), click(control('Aide', { form: 0 }))],
    true,
  ],
  ['a form that the server accepts', [...filled, click(enter, post({}))], false],
  [
    'a redirect to a login without a password',
    [opening({ view: view({ url: 'http://app/users/sign_in?to=/' }) })],
    true,
  ],
  ['a first page whose data is refused', [opening({ requests: [refused] })], true],
  ['a refusal that a new token mends', [opening({ requests: [refused, get({})] })], false],
  ['a password field beside "Log out"', [opening({ view: { ...form('').view, texts: ['Log out'] } })], false],
])('tells whether %s is a wall', (_, steps, isWall) => {
  expect(sightingsOf(steps, { isRunning: true }).includes('warning not-checked')).toBe(isWall);
});
