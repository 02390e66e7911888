// The driver, on a tab that is not as it left it.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { gateSettingsSchema } from '../../config/gate-settings.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { watchComparisons } from '../../gate/driver/breakpoints.js';
import { Driver } from '../../gate/driver/driver.js';
import { openGate } from '../../gate/index.js';
import { clickOn } from '../../gate/record/action.js';
import { useGate } from '../support/gate.js';

const { folder } = useGate();
let gate;
beforeAll(async () => {
  gate = await openGate({ executablePath: await ensureBrowser(), settings: gateSettingsSchema.parse({}) });
});
afterAll(() => gate.close());

const drive = (body, use) => gate.visit(folder(body), undefined, (options) => use(new Driver(options)));

test('a control that leaves the page before it is measured does not end the check', () =>
  drive('<p id=l>Close</p><div id=d><button aria-labelledby=l>×</button></div>', async (driver) => {
    const opened = await driver.open('phone', 1);
    await (await driver.currentTab()).page.evaluate(`document.getElementById('d').remove()`);
    await driver.measureLegibility();
    expect(opened.legibility.smallTargets.map(({ element }) => element.name)).toEqual(['×']);
  }));

test('a game is watched in a tab that has only just been opened', () =>
  drive(
    `<button onclick="guess()">Guess</button><script>function guess() { const said = 3; if (said === 7) alert() }</script>`,
    async (driver) => {
      await driver.open('phone', 1);
      const { code } = driver.options;
      const [script, text] = [...code.scripts].find(([, source]) => source.includes('said === 7'));
      await driver.close();
      const comparison = { script, offset: text.indexOf('if (said'), sides: ['said', '7'] };
      await watchComparisons(await driver.currentTab(), code, [comparison]);
      driver.trail.steps.length = 0;
      const { view } = await driver.open('phone', 1);
      const { notes } = await driver.act(clickOn(view.controls[0]));
      expect(notes).toContainEqual(expect.objectContaining({ kind: 'compared' }));
    },
  ));
