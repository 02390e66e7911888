import { UserError } from '../config/errors.js';
import { mask } from '../config/secrets.js';
import type { Workspace } from '../config/workspace.js';

/** An error may quote the target, and a URL may hold a password. */
export function masked(error: unknown, { secrets }: Workspace): unknown {
  return error instanceof UserError ? new UserError(mask(error.message, secrets), error.remedy) : error;
}
