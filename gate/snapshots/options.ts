// Which snapshots go with a target: by a flag, by the target's own settings, or by those of all targets.
import { relative } from 'node:path';
import { UserError } from '../../config/errors.js';
import type { GateOptions } from '../../config/gate-settings.js';
import { mask, type Secret } from '../../config/secrets.js';
import { isUrl, placeOf, settingsFor } from '../../config/target-settings.js';
import type { Workspace } from '../../config/workspace.js';
import { say } from '../../language/say.js';

export interface SnapshotOptions {
  /** The full path of the folder, which several targets may share. */
  dir: string;
  /** Tells this target from the others there. It is the same on every machine. */
  name: string;
  update: boolean;
  masks: string[];
  secrets: readonly Secret[];
  /** A folder with the snapshots of only one target is used under whatever name they were saved. */
  mayBorrow?: boolean;
  /** A target that has none yet gets them. */
  savesFirst?: boolean;
  /** The workspace on whose dashboard a change can be approved. Its pictures are then kept with the evidence. */
  approvalIn?: string;
}

/** Undefined for a target that keeps none. Throws UserError for an update with nowhere to go. */
export function snapshotsFor(
  workspace: Workspace<'gate' | 'targets'>,
  target: string,
  flags: GateOptions = {},
  isAlone = true,
): SnapshotOptions | undefined {
  const { root, secrets } = workspace;
  const { snapshots: dir, updateSnapshots = false, snapshotMasks = [] } = settingsFor(workspace, target, flags);
  if (!dir) {
    if (!flags.updateSnapshots) return undefined;
    throw new UserError(say.snapshots.noFolderNamed(mask(target, secrets)), say.snapshots.useSnapshotsFlag);
  }
  return {
    dir,
    name: nameOf(placeOf(target, '.'), root),
    update: updateSnapshots,
    masks: snapshotMasks,
    secrets,
    mayBorrow: isAlone && flags.snapshots !== undefined,
  };
}

function nameOf(place: string, root: string): string {
  if (isUrl(place)) return place.replace(/^https?:\/\/([^/]*@)?/i, '');
  return (
    relative(root, place)
      .replaceAll('\\', '/')
      .replace(/(^|\/)index\.html$/, '') || '.'
  );
}
