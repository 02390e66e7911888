// Rules and comparisons on records, with no browser.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { without } from '../../gate/record/text.js';
import { Notebook } from '../../gate/experiment/lab.js';
import { movesIn } from '../../gate/explore/moves.js';
import { shortcutTo } from '../../gate/record/routes.js';
import { SEEDED } from '../support/fixtures.js';
import { click, control, opening, ORIGIN, sightingsOf, step, view } from '../support/records.js';

const failed = (path, type, more = {}) => ({ url: ORIGIN + path, method: 'GET', type, failure: 'HTTP 404', ...more });
const fromCdn = {
  url: 'https://cdn.example.net/chart.js',
  method: 'GET',
  type: 'script',
  failure: 'x',
  blocked: 'outside',
};
const thrown = (message) => ({ errors: [{ kind: 'uncaught', message }] });

describe('a request that fails', () => {
  test.each([
    ['a script', { requests: [failed('/app.js', 'script')] }, ['error resource']],
    ['a style', { requests: [failed('/app.css', 'stylesheet')] }, ['error resource']],
    ['a picture', { requests: [failed('/a.png', 'image')] }, ['error resource']],
    ['an icon', { requests: [failed('/favicon.ico', 'other')] }, []],
    ['data that the page copes without', { requests: [failed('/learn.json', 'xhr')] }, ['warning resource']],
    [
      'data without which there is nothing to do',
      { requests: [failed('/items.json', 'fetch')], view: view({ controls: [] }) },
      ['error resource'],
    ],
    [
      'data without which it throws',
      { requests: [failed('/items.json', 'fetch')], ...thrown('SyntaxError: Unexpected token') },
      ['error page-error', 'error resource'],
    ],
    [
      'a write that the gate blocked',
      { requests: [failed('/api', 'fetch', { method: 'POST', blocked: 'write' })] },
      [],
    ],
  ])('for %s', (_, more, expected) => {
    expect(sightingsOf([opening(more)])).toEqual(expected);
  });
});

describe('not-checked', () => {
  const field = (type, value = '') => control(type, { kind: 'text', form: 0, field: { type, value, hint: '' } });
  const signIn = control('Sign in', { form: 0 });
  const wall = (value) => ({ view: view({ controls: [field('email', value), field('password', value), signIn] }) });
  const fill = step({ kind: 'fill', value: 'x' }, wall('x'));

  test('a login that stays shut warns, and one that opens does not', () => {
    expect(sightingsOf([opening(wall('')), fill, click(signIn, wall('x'))])).toEqual(['warning not-checked']);
    expect(sightingsOf([opening(wall('')), fill, click(signIn)])).toEqual([]);
  });

  test.each(['actions', 'time'])('a search that ran out of %s warns', (ranOutOf) => {
    expect(sightingsOf([opening()], { ranOutOf })).toEqual(['warning not-checked']);
  });

  test('a blocked script warns, as does what follows from it, and is an error in a cycle', () => {
    const steps = [opening({ requests: [fromCdn], ...thrown('ReferenceError: Chart is not defined') })];
    expect(sightingsOf(steps)).toEqual(expect.arrayContaining(['warning not-checked', 'warning page-error']));
    expect(sightingsOf(steps).filter((one) => one.startsWith('error'))).toEqual([]);
    expect(sightingsOf(steps, { publishing: true })).toContain('error resource');
  });
});

test('`without` counts how often a fact is there', () => {
  const facts = fc.array(fc.constantFrom('a', 'b', 'c'));
  const count = (list, fact) => list.filter((one) => one === fact).length;
  fc.assert(
    fc.property(facts, facts, (some, others) => {
      for (const fact of 'abc')
        expect(count(without(some, others), fact)).toBe(Math.max(0, count(some, fact) - count(others, fact)));
    }),
    SEEDED,
  );
});

test('the notebook answers for a plan that was played, or a beginning of it, and for no other', () => {
  const keys = fc.array(fc.constantFrom('a', 'b'), { maxLength: 4 });
  const planOf = (some): any => ({ screen: 'phone', seed: 1, actions: some.map((key) => ({ kind: 'press', key })) });
  fc.assert(
    fc.property(fc.array(keys), keys, (played, wanted) => {
      const notebook = new Notebook();
      for (const some of played) notebook.add(planOf(some), { steps: ['open', ...some] } as any);
      const isKnown = played.some((some) => some.join('').startsWith(wanted.join('')));
      expect(notebook.find(planOf(wanted))?.steps).toEqual(isKnown ? ['open', ...wanted] : undefined);
      expect(notebook.find({ ...planOf(wanted), seed: 2 })).toBeUndefined();
    }),
    SEEDED,
  );
});

test.each([
  ['/tours/rome', [['Roof', 'Oslo']]],
  ['/', []],
])('on %s, a link to another tour is also followed with the last tab open: %j', (path, expected) => {
  const tabs = ['Hall', 'Yard', 'Roof'].map((name, place) => control(name, { family: 'tab', place }));
  const link = control('Oslo', { kind: 'link', role: 'link', sort: 'link /tours/*' });
  const circumstances: any = { keys: [], asks: new Set(), loners: new Set() };
  const moves = movesIn(view({ url: ORIGIN + path, controls: [...tabs, link] }) as any, circumstances);
  const names = moves.map((move) => move.actions(0).map((action: any) => action.target.name));
  expect(names.filter(({ length }) => length > 1)).toEqual(expected);
});

test('a shortcut keeps the form that led to another page', () => {
  const [home, field, join, more, post] = ['Home', 'Name', 'Join', 'More', 'Post'].map((name) => control(name));
  const at = (path, ...controls) => ({ view: view({ url: `${ORIGIN}${path}`, controls }) });
  const steps = [
    opening(at('/', more, home, field, join)),
    click(home, at('/', more, home, field, join)),
    step({ kind: 'fill', target: field, value: 'Marlow' }, { control: field, ...at('/', more, home, field, join) }),
    click(join, at('/feed', more, home)),
    click(home, at('/feed', more, home)),
    click(more, at('/feed', more, home, post)),
  ];
  expect(shortcutTo(steps, 'Post').map((action: any) => action.target.key)).toEqual(['Name', 'Join', 'More']);
});

test('a shortcut opens only the doors that lead to its control', () => {
  // Each door that is opened brings up the door below it, and leaves the others there.
  fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 1, maxLength: 15 }), (choices) => {
      const doors = ['a', 'b'];
      const steps = [opening({ view: view({ controls: doors.map((name) => control(name)) }) })];
      for (const choice of choices) {
        const door = doors[choice % doors.length];
        if (!doors.includes(`${door}x`)) doors.push(`${door}x`);
        steps.push(click(control(door), { view: view({ controls: doors.map((name) => control(name)) }) }));
      }
      for (const door of doors) {
        const way = shortcutTo(steps, door).map((action: any) => action.target.key);
        expect(way).toEqual([...door.slice(1)].map((_, at) => door.slice(0, at + 1)));
      }
    }),
    SEEDED,
  );
});
