// The snapshots that a run would have saved. They wait beside its evidence until a person approves them.
import { join, relative, resolve } from 'node:path';
import { z } from 'zod';
import { UserError, type Warn } from '../../config/errors.js';
import { say } from '../../language/say.js';
import { writeAtomically } from '../../store/files.js';
import { writeRecord } from '../../store/records.js';
import { readManifest, readPictures, readStored, writeSnapshots, type SnapshotSet } from './folder.js';
import { manifestSchema, translatedSteps, versionOf } from './manifest.js';

/** Within a check's evidence. */
const PENDING = 'snapshots';
const PROPOSAL = 'proposal.json';

const file = z.string().optional();
const proposalSchema = z.object({
  /** Of the target's snapshots, from the workspace. */
  folder: z.string(),
  /** The version of them that the run compared with. */
  base: z.string(),
  manifest: manifestSchema,
  changes: z.array(
    z.object({
      kind: z.enum(['changed', 'gone', 'new']),
      device: z.enum(['phone', 'desktop']),
      steps: z.array(z.string()),
      translations: translatedSteps,
      /** Names of files in the evidence. */
      pictures: z.object({ before: file, after: file, difference: file }),
    }),
  ),
});

type Proposal = z.infer<typeof proposalSchema>;

export interface Pending extends Pick<Proposal, 'changes'> {
  target: string;
  /** Stands for every picture that would be saved. */
  version: string;
  /** `outdated` if the snapshots have become others since the run. */
  state: 'open' | 'approved' | 'outdated';
}

/** `folder` is a full path. */
export function propose(
  root: string,
  evidenceDir: string,
  proposal: Proposal,
  pictures: SnapshotSet['pictures'],
): void {
  for (const [name, png] of pictures) writeAtomically(join(evidenceDir, PENDING, name), png);
  writeRecord(join(evidenceDir, PENDING, PROPOSAL), { ...proposal, folder: relative(root, proposal.folder) });
}

export function readPending(root: string, evidenceDir: string): Pending | undefined {
  const proposal = readProposal(root, evidenceDir);
  if (!proposal) return undefined;
  const { changes, manifest } = proposal;
  return { target: manifest.target, changes, version: versionOf(manifest), state: stateOf(proposal) };
}

/** Saves exactly the pictures of `version`, and takes no new one. Throws UserError if it cannot. */
export function approve(root: string, evidenceDir: string, version: string, warn: Warn): void {
  const again = say.snapshots.checkAgain;
  const proposal = readProposal(root, evidenceDir);
  if (!proposal || versionOf(proposal.manifest) !== version) throw new UserError(say.snapshots.noSuchPictures, again);
  const { folder, manifest } = proposal;
  const state = stateOf(proposal);
  if (state === 'approved') return;
  if (state === 'outdated') throw new UserError(say.snapshots.changedSince, again);
  const names = manifest.snapshots.map(({ picture }) => picture);
  const pictures = new Map([...readPictures(folder, names), ...readPictures(join(evidenceDir, PENDING), names)]);
  const lost = names.find((name) => !pictures.has(name));
  if (lost) throw new UserError(say.snapshots.pictureLost(lost), again);
  writeSnapshots(folder, { manifest, pictures }, warn);
}

function readProposal(root: string, evidenceDir: string): Proposal | undefined {
  const proposal = readStored(join(evidenceDir, PENDING, PROPOSAL), proposalSchema);
  return proposal && { ...proposal, folder: resolve(root, proposal.folder) };
}

function stateOf({ folder, base, manifest }: Proposal): Pending['state'] {
  const saved = readManifest(folder);
  const current = saved && versionOf(saved);
  return current === versionOf(manifest) ? 'approved' : current === base ? 'open' : 'outdated';
}
