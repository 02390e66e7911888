import { CodeCoverage } from '../driver/code-coverage.js';
import { Deadline } from '../driver/deadline.js';
import { Driver } from '../driver/driver.js';
import type { TabOptions } from '../driver/tab.js';
import type { Login } from './login.js';
import { Session } from './session.js';

/** Logs in, and makes sure that a fresh page is let in. Throws UserError if it is not. */
export async function openSession(login: Login, options: TabOptions): Promise<Session> {
  const { browser, site, settings } = options;
  const session: Session = new Session(login, browser, site, async () => {
    // It leaves no trace in the check's record, and resets nothing under a trail that is going on.
    const code = Object.assign(new CodeCoverage(), { isCounting: false });
    const driver = new Driver({ ...options, code, documents: new Map(), session }, new Deadline(settings.maxSeconds));
    await driver.open('desktop', 1, { attention: 'passing' }).finally(() => driver.close());
  });
  await session.begin();
  return session;
}
