// The way into one app, and the session that it has given. It lasts for all that a run does with that app.
import { isDeepStrictEqual } from 'node:util';
import type { Page } from 'playwright';
import { UserError } from '../../config/errors.js';
import type { Secret } from '../../config/secrets.js';
import { say } from '../../language/say.js';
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
          this.maskAll(say.logins.stateRefused(path, sign)),
          remedy ?? joined([say.logins.expiredOrEnded, say.logins.saveAnew]),
        )
      : new UserError(this.maskAll(say.logins.notLoggedIn(path, sign)), remedy ?? say.logins.endWithCheck);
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
