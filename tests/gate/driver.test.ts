// The driver, on a tab that is not as it left it.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { gateSettingsSchema } from '../../config/gate-settings.js';
import { ensureBrowser } from '../../gate/browser/install.js';
import { watchComparisons } from '../../gate/driver/breakpoints.js';
import { Driver } from '../../gate/driver/driver.js';
import { Replayer } from '../../gate/driver/replay.js';
import { shouldWorkApart, runApart } from '../../gate/driver/side-by-side.js';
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

/** Each use takes a little longer, so that some end just as the page is observed. */
const READS_THEN_THROWS = `<button>Read</button><script>let uses = 0;
  onclick = async () => { for (let left = uses++ % 6; left >= 0; left--) await new Blob(['a']).text(); gone() }</script>`;

test('a rejection that follows real work belongs to its own step, however soon that work ends', () =>
  drive(READS_THEN_THROWS, async (driver) => {
    const click = clickOn((await driver.open('desktop', 1)).view.controls[0]);
    const counts = [];
    for (let use = 0; use < 60; use++) counts.push((await driver.act(click, { attention: 'passing' })).errors.length);
    expect(counts).toEqual(Array(60).fill(1));
    await driver.close();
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

const HEARD = `$('p').textContent = 'Heard ' + clicks`;
const GROWS = `<button onclick="$('b').style.height = 10 * ++clicks + 'px'">Grow</button><p id=p></p>
  <main id=m><div id=b></div></main><script>let clicks = 0</script>`;

test.each(
  Object.entries({
    'a ResizeObserver': `new ResizeObserver(() => { ${HEARD} }).observe($('b'))`,
    'an IntersectionObserver that each click makes': `onclick = () => { const watch = new IntersectionObserver(() => { ${HEARD}; watch.disconnect() }); watch.observe($('b')) }`,
    'a listener on an ancestor, for the end of a transition': `$('b').style = 'height: 0; transition: height .3s'; $('m').addEventListener('transitionend', () => { ${HEARD} })`,
    'an animation that is dated long ago, as by a clock that lags': `onclick = () => Object.assign($('b').animate({ opacity: 0.5 }, 300), { startTime: -5000, onfinish() { ${HEARD} } })`,
    'a listener on an animation': `onclick = () => $('b').animate({ opacity: 0.5 }, 300).addEventListener('finish', () => { ${HEARD} })`,
  }),
)('what only a real frame tells %s is seen in the step that caused it', (_, script) =>
  drive(`${GROWS}<script>${script}</script>`, async (driver) => {
    const { view } = await driver.open('desktop', 1);
    const grow = clickOn(view.controls.find(({ name }) => name === 'Grow'));
    for (let clicks = 1; clicks <= 8; clicks++)
      expect((await driver.act(grow)).view.texts).toContain(`Heard ${clicks}`);
    await driver.close();
  }),
);

describe('experiments in several tabs', () => {
  const COUNTS = `<button onclick="textContent = localStorage.count = +(localStorage.count ?? 0) + 1">0</button>`;
  const tabsOf = ({ options }) => options.browser.browser.contexts().length;

  test('share no storage, and leave all their replays in one notebook', () =>
    drive(COUNTS, async (driver) => {
      const click = clickOn((await driver.open('phone', 1)).view.controls[0]);
      const [replayer, tabs, counts] = [new Replayer(driver), tabsOf(driver), []];
      const plans = [1, 2, 3].map(
        (clicks) => ({ screen: 'phone', seed: clicks, actions: Array(clicks).fill(click) }) as const,
      );
      await runApart(
        replayer,
        plans.map((plan, at) => async (lab) => void (counts[at] = (await lab.replay(plan)).steps.at(-1).view.texts[0])),
      );
      expect(counts).toEqual(['1', '2', '3']);
      expect(replayer.notebook.replays.map(({ plan }) => plan)).toEqual(plans);
      expect(tabsOf(driver)).toBe(tabs);
      await driver.close();
    }));

  test('fail if one of them does, and leave no tab open', () =>
    drive(COUNTS, async (driver) => {
      const tabs = tabsOf(driver);
      const fails = async (lab) => {
        await lab.replay({ screen: 'phone', seed: 1, actions: [] });
        throw new Error('A rule broke');
      };
      await expect(runApart(new Replayer(driver), [async () => undefined, fails])).rejects.toThrow('A rule broke');
      expect(tabsOf(driver)).toBe(tabs);
    }));

  test('are not for a short search, a running app or a page that has written to a server', () => {
    const driver: any = { actions: 200, options: { code: {} } };
    const explored = (requests, more?) => ({ trails: [{ steps: [{ requests }] }], ...more });
    expect(shouldWorkApart(explored([{ method: 'GET' }]), driver)).toBe(true);
    expect(shouldWorkApart(explored([]), { ...driver, actions: 20 })).toBe(false);
    expect(shouldWorkApart(explored([], { isRunning: true }), driver)).toBe(false);
    expect(shouldWorkApart(explored([{ method: 'POST' }]), driver)).toBe(false);
  });
});
