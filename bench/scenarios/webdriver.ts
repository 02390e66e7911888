// Steps through chromedriver, by the command line, beside the same steps written by hand for the same client.
import { join } from 'node:path';
import { packageRoot } from '../../config/package-root.js';
import { openSite } from '../../gate/target/site.js';
import { idOf } from '../../scenarios/webdriver/session.js';
import { openSession, startChromedriver } from '../../tests/scenarios/drivers.js';
import { createSandbox } from '../../tests/support/sandbox.js';
import { median, repeat, type Figure } from '../measure.js';

const [TIMES, ROUNDS] = [100, 5];

const find = async (client, xpath: string) => idOf(await client.findElement('xpath', xpath));

const STEPS = {
  'When I click "Add" in "Milk"': async (client) =>
    client.elementClick(await find(client, '//li[span="Milk"]/button[.="Add"]')),
  'When I fill "Name" with "Ada"': async (client) => {
    const field = await find(client, '//label[span="Name"]/input');
    await client.elementClear(field);
    await client.elementSendKeys(field, 'Ada');
  },
  'Then I see "Your cart"': async (client) => {
    if (!(await client.isElementDisplayed(await find(client, '//*[text()="Your cart"]')))) throw new Error('Not seen.');
  },
};

export default async function webdriver(): Promise<Figure[]> {
  const box = await createSandbox();
  const site = await openSite(join(packageRoot, 'examples/shop/app'), []);
  const server = await startChromedriver();
  const steps = Object.keys(STEPS);
  // The first scenario warms the worker up. The second only opens the page, and its time is taken off the others.
  const scenarios = [steps.join('\n'), '', ...steps.map((step) => `${step}\n`.repeat(TIMES))];
  box.write('a.feature', `Feature: Steps\n${scenarios.map((own) => `Scenario:\nGiven I open "/"\n${own}\n`).join('')}`);
  box.write('chrome.json', JSON.stringify(server.capabilities));

  async function asScenarios(): Promise<number[]> {
    const flags = ['--target', site.url, '--webdriver', server.url, '--capabilities', 'chrome.json'];
    const result = await box.json('scenarios', 'run', 'a.feature', ...flags);
    if (result.exitCode !== 0) throw new Error(`The command failed: ${result.stderr}`);
    const [, opening, ...times] = result.scenarios.map(({ ms }) => ms);
    return times.map((ms) => (ms - opening) / TIMES);
  }

  async function byHand(step): Promise<number> {
    const { client, close } = await openSession();
    await client.navigateTo(site.url);
    const began = performance.now();
    await repeat(TIMES, () => step(client));
    const ms = (performance.now() - began) / TIMES;
    await close();
    return ms;
  }

  try {
    const rounds = await repeat(ROUNDS, async () => ({
      own: await asScenarios(),
      plain: await repeat(steps.length, (index) => byHand(STEPS[steps[index]])),
    }));
    return steps.flatMap((step, index) => {
      const [own, plain] = (['own', 'plain'] as const).map((way) => median(rounds.map((round) => round[way][index])));
      return [
        { what: step, value: own, unit: 'ms' },
        { what: '  by hand', value: plain, unit: 'ms' },
        { what: '  the step over the same by hand', value: own / plain, unit: 'x', atMost: 1.5 },
      ];
    });
  } finally {
    server.close();
    await Promise.all([site.close(), box.dispose()]);
  }
}
