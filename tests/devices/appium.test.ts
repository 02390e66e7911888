// The native path through a real Appium server with its fake driver, whose address is in APPIUM_URL.
// That driver never changes its page source, so what a step did is read from the elements.
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { idOf } from '../../scenarios/webdriver/session.js';
import { feature, QUICK, scenario, withJson } from '../scenarios/support.js';
import { sandbox } from '../support/fixtures.js';
import { connect, playSteps } from './native.js';

const { APPIUM_URL = '' } = process.env;
const CAPABILITIES = {
  platformName: 'Fake',
  'appium:automationName': 'Fake',
  'appium:app': fileURLToPath(new URL('fake-app.xml', import.meta.url)),
};

describe.skipIf(!APPIUM_URL)("Appium's fake driver", () => {
  test('gets each tap and text at the element that the finder chose', async () => {
    const client = await connect(APPIUM_URL, CAPABILITIES);
    const attributes = async (path: string, name: string) => {
      const elements = await client.findElements('xpath', path);
      return Promise.all(elements.map((element) => client.getElementAttribute(idOf(element)!, name)));
    };
    try {
      const steps = [
        'When I fill "name" with "Ada"',
        'And I tap "Save"',
        'And I tap "삭제" in "식빵"',
        'And I long-press "우유"',
        'And I swipe left',
        'Then I see "Notes"',
        'And I do not see "Error"',
        'And "Share" is disabled',
      ];
      const { failure, heals } = await playSteps(client, 'fake', steps);
      expect({ failure, heals }).toMatchObject({ failure: undefined, heals: [{ how: 'similar', to: 'Save changes' }] });
      expect((await playSteps(client, 'fake', ['When I tap "Share"'])).failure).toBe('"Share" is disabled.');
      expect(await attributes('//MockInputField', 'value')).toEqual(['Ada']);
      expect(await attributes('//MockButton', 'clicks')).toEqual(['1', '', '', '1']);
    } finally {
      await client.deleteSession();
    }
  });

  test('takes a feature from the command line', async () => {
    const box = await sandbox({ settings: QUICK });
    const saves = scenario('Saves', 'When I fill "Your name" with "Ada"', 'And I tap "Save"', 'Then I see "Notes"');
    box.write('a.feature', feature(saves, scenario('Shares', 'When I tap "Share"')));
    box.write('fake.json', JSON.stringify(CAPABILITIES));
    const flags = ['--webdriver', APPIUM_URL, '--capabilities', 'fake.json'];
    const { exitCode, stderr, coverage, findings } = await withJson(box, ['scenarios', 'run', 'a.feature', ...flags]);
    expect(exitCode, stderr).toBe(1);
    expect(coverage).toMatchObject({ scenarios: 2, passed: 1, heals: 1 });
    expect(JSON.stringify(findings)).toContain('is disabled');
  });
});
