// Plays a scenario on a device. The session is a fixture, so that it is closed even after a step that hangs.
import { writeFileSync } from 'node:fs';
import { test as base, type TestInfo } from '@playwright/test';
import { spellingsOf } from '../../config/endpoint.js';
import { mask } from '../../config/secrets.js';
import { lease } from '../devices/lease.js';
import type { BrokerAddress } from '../devices/wire.js';
import type { Dialogs } from '../driver/dialogs.js';
import type { Scenario } from '../gherkin/feature.js';
import type { Step } from '../steps/bind.js';
import { AppDriver } from '../webdriver/app.js';
import { BrowserDriver } from '../webdriver/browser.js';
import type { Session } from '../webdriver/session.js';
import { DEVICE, DEVICE_FAULT, typedSecrets, type Plan } from './plan.js';
import { play } from './play.js';
import { scenariosAt, type TestArguments } from './scenarios.js';

/** A variable, since Playwright's reports hold its configuration. */
const broker = JSON.parse(process.env.CYCLEGATE_BROKER ?? '{}') as BrokerAddress;

interface Fixtures {
  session: Session | undefined;
}

export const test = base.extend<Fixtures>({
  session: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use, info) => {
      const loan = await lease(broker, info.project.name);
      if (loan.session) await nameDevice(loan.session, info);
      await use(loan.session);
      if (loan.session && info.status === 'failed') await photograph(loan.session, info);
      const fault = await loan.release();
      if (!fault) return;
      // Whatever the steps made of it, no report may blame the app.
      info.errors.length = 0;
      info.status = info.expectedStatus = 'skipped';
      info.annotations.push({
        type: DEVICE_FAULT,
        description: [fault.message.en, fault.remedy.en, JSON.stringify(fault)].join('\n'),
      });
    },
    // The broker has the limits.
    { timeout: 0, box: true },
  ],
});

/** As that of load.ts. */
export function loadFeature(path: string, stem: string, planPath: string): (index: number) => TestArguments<Fixtures> {
  return scenariosAt<Fixtures>(stem, planPath, (scenario, plan) => ({ session }, info) => {
    return session && playOn(session, scenario, path, plan(), info);
  });
}

function playOn(session: Session, scenario: Scenario<Step>, path: string, plan: Plan, info: TestInfo): Promise<void> {
  const { name, driver } = session.platform;
  const makeDriver = (dialogs: Dialogs) => new (driver === 'app' ? AppDriver : BrowserDriver)(session, dialogs);
  const commands = scenario.steps.flatMap((step) => step.commands);
  const secrets = typedSecrets(commands, process.env).flatMap((secret) =>
    spellingsOf(secret.value).map((value) => ({ ...secret, value })),
  );
  // A screen may show what was typed, and Playwright's own reports get the error before Cyclegate does.
  const rethrow = (error: Error): never => {
    throw Object.assign(error, { message: mask(error.message, secrets), stack: mask(error.stack ?? '', secrets) });
  };
  return play(scenario, path, { ...plan, platform: name }, makeDriver, info, (title, step, where) =>
    test.step(title, () => step().catch(rethrow), where),
  );
}

/** Reports show the annotation. Only an attachment reaches a reporter while the steps still run. */
function nameDevice({ device }: Session, info: TestInfo): Promise<void> {
  info.annotations.push({ type: 'device', description: device });
  return info.attach(DEVICE, { body: device, contentType: 'text/plain' });
}

async function photograph({ client, device }: Session, info: TestInfo): Promise<void> {
  const picture = await client.takeScreenshot().catch(() => undefined);
  if (typeof picture !== 'string' || !picture) return;
  const path = info.outputPath(`failed-on-${device.replace(/[^\p{L}\p{N}]+/gu, '-')}.png`);
  writeFileSync(path, picture, 'base64');
  info.attachments.push({ name: 'screenshot', contentType: 'image/png', path });
}
