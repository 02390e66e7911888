// Hands a target's session to the workers of one run of scenarios, and takes it back afterwards.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from '../../config/workspace.js';
import type { Login } from '../../gate/session/login.js';
import { movedTo } from '../../gate/session/state.js';
import type { Site } from '../../gate/target/site.js';
import type { SessionPlan, SharedSession } from '../worker/plan.js';
import { readLoginFeature } from './feature.js';
import { loginFailure } from './index.js';

export class LentSession {
  readonly plan: SessionPlan;
  /** For the workers' environment, so that no file holds a password. */
  readonly variables: Record<string, string>;

  constructor(
    private readonly login: Login,
    site: Site,
    { workspace, scratch }: { workspace: Workspace; scratch: string },
  ) {
    const { source, state } = login;
    const feature = source.kind === 'scenario' ? readLoginFeature(source.path, workspace) : undefined;
    this.variables = feature?.variables ?? {};
    this.plan = {
      file: join(scratch, 'session.json'),
      script: feature && { path: feature.path, scenario: feature.scenario },
      secretVariables: feature?.passwords.map(({ name }) => name) ?? [],
    };
    const shared: SharedSession = { state: state && site.folder ? movedTo(site.url, state) : state };
    writeFileSync(this.plan.file, JSON.stringify(shared), { mode: 0o600 });
  }

  /** Masks by the session as it is now, since a worker may have logged in again. */
  maskAll<Data>(data: Data): Data {
    const { state } = this.read();
    if (state && this.plan.script) this.login.begin(state);
    else if (state) this.login.follow(state);
    return this.login.maskAll(data);
  }

  /** Throws UserError if a worker found no way in. */
  requireSuccess(): void {
    const { fault } = this.read();
    if (fault) throw this.plan.script ? loginFailure(this.maskAll(fault)) : this.login.refusal(fault);
  }

  private read(): SharedSession {
    return JSON.parse(readFileSync(this.plan.file, 'utf8')) as SharedSession;
  }
}
