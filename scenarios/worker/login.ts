// Plays the scenario that logs in, on any page, and waits until the app has taken it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page, Request } from '@playwright/test';
import { textOf, TranslatedError } from '../../config/errors.js';
import { cut, oneLine } from '../../config/text.js';
import { SAYS_LOG_OUT } from '../../language/logins.js';
import { say } from '../../language/say.js';
import { mapText } from '../../language/text.js';
import { drivePage } from '../playwright/driver.js';
import { NOTES, type LoginScript, type Notes, type Plan } from './plan.js';
import { play } from './play.js';

const LONGEST_LOGIN_MS = 120_000;
const POLL_MS = 25;

type Means = Pick<Plan, 'url' | 'scope' | 'timeoutMs' | 'variables' | 'records'>;

/** Throws an error that names the file and the step. Gives the locators, if the plan asks for them. */
export async function playLogin({ path, scenario }: LoginScript, means: Means, page: Page): Promise<Notes['locators']> {
  const plan: Plan = { ...means, frozen: false, heals: [], loginFolder: '', loginFiles: {} };
  const underWay = new Set<Request>();
  page.on('request', (request) => /^(document|fetch|xhr)$/.test(request.resourceType()) && underWay.add(request));
  page.on('requestfinished', (request) => underWay.delete(request));
  page.on('requestfailed', (request) => underWay.delete(request));
  let [place, locators]: [string, Notes['locators']] = [path, []];
  const host: Parameters<typeof play>[4] = {
    setTimeout: () => undefined,
    annotations: [],
    attach(name, attachment) {
      if (name === NOTES) ({ locators } = JSON.parse(String(attachment?.body)) as Notes);
      return Promise.resolve();
    },
  };
  const watchdog = setTimeout(() => void page.close().catch(() => undefined), LONGEST_LOGIN_MS);
  try {
    await play(scenario, path, plan, drivePage(page, plan), host, (title, run, { location }) => {
      place = `${path}:${location.line}: ${title}`;
      return run();
    });
    place = path;
    // Its last step may be the click that sends the form.
    const limit = performance.now() + plan.timeoutMs;
    const isDone = async () => underWay.size === 0 && !(await showsLoginForm(page).catch(() => true));
    while (!(await isDone()) && performance.now() < limit) await sleep(POLL_MS);
    if (await showsLoginForm(page)) throw new TranslatedError(say.logins.formStillThere);
    return locators;
  } catch (error) {
    const said = mapText(textOf(error), (text) => cut(oneLine(text.split(/\n\s*Call log:/)[0] ?? ''), 600));
    const why = page.isClosed() ? say.scenarios.pageSilent : said;
    throw new TranslatedError(say.logins.failedAt(place, why), { cause: error });
  } finally {
    clearTimeout(watchdog);
  }
}

/** A short form with one password, on a page that has no way to log out. */
export async function showsLoginForm(page: Page): Promise<boolean> {
  const countOf = (selector: string) => page.locator(selector).filter({ visible: true }).count();
  if ((await countOf('input[type=password]:not([autocomplete=new-password])')) !== 1) return false;
  const fields = await countOf('input:not([type=checkbox], [type=radio], [type=submit], [type=button])');
  return fields <= 3 && (await page.getByText(SAYS_LOG_OUT).filter({ visible: true }).count()) === 0;
}
