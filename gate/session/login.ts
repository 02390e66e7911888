// The way into one app, and the session that it has given. It lasts for all that a run does with that app.
import { isDeepStrictEqual } from 'node:util';
import type { Page } from 'playwright';
import { UserError } from '../../config/errors.js';
import type { Secret } from '../../config/secrets.js';
import { joined, type Text } from '../../language/text.js';
import type { Address } from '../target/address.js';
import { maskerOf, type Masker } from './mask.js';
import { follow, hasRotated, secretsOf, type StorageState } from './state.js';

/** A server may rotate its cookie at every request. What showed an older one was masked when it was seen. */
const MOST_TOKENS = 400;

export interface SavedLogin {
  kind: 'state';
  path: string;
  /** To be tried in turn: the session as an earlier run left it, if the server had rotated it, and the file's own. */
  states: StorageState[];
  /** Is given a session that the server has rotated, for the next run. */
  keep: (state: StorageState) => void;
}

export interface ScriptedLogin {
  kind: 'scenario';
  path: string;
  passwords: Secret[];
  /** Logs in on a new page, or throws UserError. Gives the same steps as lines of a Playwright test. */
  play: (page: Page, app: Address) => Promise<string[]>;
}

export class Login {
  state?: StorageState;
  /** Lines that log a generated test in. */
  code: string[] = [];
  private isWorthKeeping = false;
  private readonly tokens = new Set<string>();
  private masker?: Masker;

  constructor(readonly source: SavedLogin | ScriptedLogin) {
    if (source.kind === 'scenario') return;
    for (const state of source.states) this.learn(state);
    this.state = source.states.shift();
  }

  get secrets(): Secret[] {
    const passwords = this.source.kind === 'scenario' ? this.source.passwords : [];
    const tokens = [...this.tokens].map((value) => ({ name: 'session', value }));
    return [...passwords, ...tokens];
  }

  begin(state: StorageState): void {
    this.learn((this.state = state));
  }

  /** Takes over what the server has rotated. */
  follow(now: StorageState): void {
    this.learn(now);
    if (!this.state) return;
    const followed = follow(this.state, now);
    this.isWorthKeeping ||= hasRotated(this.state, followed);
    if (!isDeepStrictEqual(followed, this.state)) this.state = followed;
  }

  /** For the end of a run. */
  keep(): void {
    if (this.source.kind === 'state' && this.isWorthKeeping && this.state) this.source.keep(this.state);
  }

  mask(text: string, keepsLength = false): string {
    return (this.masker ??= maskerOf(this.secrets))(text, keepsLength);
  }

  /** Plain data with every string in it masked. It is the same object if nothing had to be. */
  maskAll<Data>(data: Data): Data {
    let isChanged = false;
    const json = JSON.stringify(data, (_, value: unknown) => {
      const masked = typeof value === 'string' ? this.mask(value) : value;
      isChanged ||= typeof value === 'string' && masked !== value;
      return masked;
    });
    return isChanged ? (JSON.parse(json) as Data) : data;
  }

  /** `sign` says how the app showed that it does not take the session. */
  refusal(sign: Text, remedy?: Text): UserError {
    const { kind, path } = this.source;
    return kind === 'state'
      ? new UserError(
          this.maskAll({
            en: `The app does not take the login in ${path}: ${sign.en}.`,
            ko: `앱이 ${path}의 로그인을 받아들이지 않습니다: ${sign.ko}.`,
          }),
          remedy ??
            joined([{ en: 'It has expired or was ended.', ko: '세션이 만료되었거나 종료되었습니다.' }, SAVE_ANEW]),
        )
      : new UserError(
          this.maskAll({
            en: `The login by ${path} ran, but a fresh page is not logged in: ${sign.en}.`,
            ko: `${path} 시나리오로 로그인했지만 새 페이지는 로그인되어 있지 않습니다: ${sign.ko}.`,
          }),
          remedy ?? {
            en: 'End the scenario with a check of what only a logged-in user sees, and name a page behind the login as the target.',
            ko: '로그인한 사용자에게만 보이는 것을 확인하는 단계로 시나리오를 끝내고, 로그인해야 열리는 페이지를 대상으로 지정하세요.',
          },
        );
  }

  private learn(state: StorageState): void {
    for (const { value } of secretsOf(state)) {
      // Put last, so that one which is still in use is never the oldest.
      if (!this.tokens.delete(value)) this.masker = undefined;
      this.tokens.add(value);
    }
    for (const value of [...this.tokens].slice(0, -MOST_TOKENS)) this.tokens.delete(value);
  }
}

export const SAVE_ANEW = {
  en: 'Save it anew with "npx playwright open --save-storage FILE URL", or log in by a scenario with --login.',
  ko: '"npx playwright open --save-storage FILE URL"로 다시 저장하거나 --login으로 시나리오를 써서 로그인하세요.',
};
