// The table of app changes, on the stand-in's Android phone and its iPhone.
import pLimit from 'p-limit';
import { beforeAll, describe, expect, test } from 'vitest';
import { FAULTS, HARMLESS } from './app-changes.js';
import { PLATFORMS, playOnStandIn } from './native.js';

const onPlatforms = (changes: typeof FAULTS) =>
  changes.flatMap((change) =>
    PLATFORMS.filter((platform) => (change.only ?? platform) === platform).map((platform) => ({ ...change, platform })),
  );
const [harmless, faults] = [HARMLESS, FAULTS].map(onPlatforms);
const results = new Map();

beforeAll(async () => {
  const inTurn = pLimit(6);
  const playOne = async (row) => results.set(row, await playOnStandIn(row.platform, row.app, row.steps));
  await Promise.all([...harmless, ...faults].map((row) => inTurn(playOne, row)));
});

describe('a harmless change', () => {
  test.each(harmless)('$platform: $what', (row) => {
    const { failure, heals, harms } = results.get(row);
    expect({ failure, harms }).toEqual({ failure: undefined, harms: [] });
    expect([...new Set(heals.map(({ how }) => how))]).toEqual(row.how ? [row.how] : []);
  });
});

describe('a real fault', () => {
  test.each(faults)('$platform: $what', (row) => {
    expect(results.get(row)).toMatchObject({ failure: expect.stringContaining(row.says!), harms: [] });
  });
});

test.each(PLATFORMS)('%s: a heal is remembered for its own platform', async (platform) => {
  const row = harmless.find((one) => one.platform === platform && one.how === 'similar')!;
  const { heals } = results.get(row);
  const frozen = (on: string) => playOnStandIn(on, row.app, row.steps, { plan: { heals, frozen: true } });
  expect(heals).toMatchObject([{ platform, screen: 'Home', from: 'Save', to: 'Save changes' }]);
  expect((await frozen(platform)).failure).toBeUndefined();
  expect((await frozen(PLATFORMS.find((other) => other !== platform)!)).failure).toContain('was not found');
});
