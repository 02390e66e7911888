// Plays a scenario on a native app in this process, through the real client.
import type { Client } from 'webdriver';
import { parseFeature } from '../../scenarios/gherkin/feature.js';
import { bindSteps } from '../../scenarios/steps/bind.js';
import { requireSupport } from '../../scenarios/steps/platforms.js';
import { AppDriver } from '../../scenarios/webdriver/app.js';
import { play } from '../../scenarios/worker/play.js';
import { CAPABILITIES, startStandIn, type App, type Options } from './stand-in.js';

export const PLATFORMS = ['android', 'ios'] as const;
const HEADINGS = { en: 'Feature: App\nScenario: One', ko: '# language: ko\n기능: 앱\n시나리오: 하나' };

export async function connect(url: string, capabilities: object): Promise<Client> {
  process.env.WDIO_LOG_LEVEL = 'silent';
  const { default: WebDriver } = await import('webdriver');
  const { hostname, port, pathname: path } = new URL(url);
  return WebDriver.newSession({
    ...{ hostname, port: Number(port), path, logLevel: 'silent', connectionRetryCount: 0 },
    capabilities: { ...capabilities, 'wdio:enforceWebDriverClassic': true },
  });
}

export async function playSteps(client: Client, name: string, steps: string[], given = {}) {
  const heading = HEADINGS[/^[가-힣]/.test(steps[0]) ? 'ko' : 'en'];
  const features = bindSteps([parseFeature([heading, ...steps].join('\n'), 'a.feature')]);
  const session: any = { client, device: name, capabilities: client.capabilities, platform: { name, driver: 'app' } };
  requireSupport(features, session.platform, name);
  const plan: any = { url: '', scope: '', timeoutMs: 100, frozen: false, heals: [], platform: name, ...given };
  const result: { heals: any[]; failure?: string } = { heals: [] };
  const info: any = {
    annotations: [],
    setTimeout() {},
    attach: (_, { body }) => (result.heals = JSON.parse(body).heals),
  };
  const makeDriver = (dialogs) => new AppDriver(session, dialogs);
  await play(features[0].scenarios[0], 'a.feature', plan, makeDriver, info, (_, step) => step()).catch(
    ({ message }) => (result.failure = message),
  );
  return result;
}

type Setup = Options & { plan?: object; capabilities?: object };

export async function playOnStandIn(platform: string, app: App, steps: string[], setup: Setup = {}) {
  const standIn = await startStandIn({ app, ...setup });
  try {
    const client = await connect(standIn.url, { ...CAPABILITIES[platform], ...setup.capabilities });
    const result = await playSteps(client, platform, steps, setup.plan);
    return { ...result, harms: standIn.harms, phone: standIn.phones[0], requests: standIn.requests };
  } finally {
    standIn.close();
  }
}
