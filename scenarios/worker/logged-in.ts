// Begins a scenario logged in. The session goes from each scenario to the next through a file, so it is made once.
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { textOf, TranslatedError } from '../../config/errors.js';
import type { Secret } from '../../config/secrets.js';
import { blackOut } from '../../gate/session/in-tab.js';
import { maskerOf } from '../../gate/session/mask.js';
import { follow, forPlaywright, secretsOf } from '../../gate/session/state.js';
import { say } from '../../language/say.js';
import { mapText } from '../../language/text.js';
import { writeAtomically } from '../../store/files.js';
import { playLogin, showsLoginForm } from './login.js';
import type { Plan, SessionPlan, SharedSession } from './plan.js';

const SETTLING_MS = 3000;

/** Throws the error on, masked. Playwright's own reports get it before Cyclegate does. */
type ErrorMask = (error: Error) => Promise<never>;

export async function whileLoggedIn(
  page: Page,
  plan: Plan,
  session: SessionPlan,
  work: (mask: ErrorMask) => Promise<void>,
) {
  const { file, script, secretVariables } = session;
  const shared = JSON.parse(readFileSync(file, 'utf8')) as SharedSession;
  const share = () => writeAtomically(file, JSON.stringify(shared), 0o600);
  const context = page.context();
  async function secretsNow(): Promise<Secret[]> {
    const now = await context.storageState().catch(() => undefined);
    const known = [shared.state, now].flatMap((state) => (state ? secretsOf(state) : []));
    if (shared.state && now) shared.state = follow(shared.state, now);
    share();
    return [...known, ...secretVariables.flatMap(secretIn)];
  }
  const mask: ErrorMask = async (error) => {
    const masked = maskerOf(await secretsNow());
    throw Object.assign(error, { message: masked(error.message), stack: masked(error.stack ?? '') });
  };
  try {
    // A wrong password is not tried once for each scenario.
    if (shared.fault) throw new TranslatedError(shared.fault);
    if (shared.state) await context.setStorageState(forPlaywright(shared.state));
    // Without a script there is nothing to do about it, and a confined scenario may not open the app unconfined.
    if (!shared.state || ((script || !plan.limits) && (await isTurnedAway(page, plan.url)))) {
      if (!script) throw new TranslatedError(say.logins.showsLoginForm);
      await context.setStorageState({ cookies: [], origins: [] });
      await page.goto('about:blank');
      await playLogin(script, { url: plan.url, scope: plan.scope, timeoutMs: plan.timeoutMs }, page);
      shared.state = await context.storageState({ indexedDB: true });
    }
    await page.goto('about:blank');
  } catch (error) {
    shared.fault = mapText(textOf(error), maskerOf(secretVariables.flatMap(secretIn)));
    share();
    // Or it would be in the picture of the failure.
    await page.close();
    throw new TranslatedError(shared.fault);
  }
  try {
    await work(mask);
  } finally {
    const texts = (await secretsNow()).map(({ value }) => value);
    await Promise.all(context.pages().map((open) => open.evaluate(blackOut, texts).catch(() => undefined)));
  }
}

function secretIn(name: string): Secret[] {
  const value = process.env[name];
  return value ? [{ name, value }] : [];
}

async function isTurnedAway(page: Page, url: string): Promise<boolean> {
  const status = (await page.goto(url))?.status();
  await page.waitForLoadState('networkidle', { timeout: SETTLING_MS }).catch(() => undefined);
  return status === 401 || status === 403 || new URL(page.url()).host !== new URL(url).host || showsLoginForm(page);
}
