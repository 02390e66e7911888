// A check with snapshots: they are read before it, and compared or saved after it.
import { basename } from 'node:path';
import { systemTimeZone } from '../../config/calendar.js';
import { UserError, type Warn } from '../../config/errors.js';
import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { Deadline, whileThereIsTime } from '../driver/deadline.js';
import type { DriverOptions } from '../driver/driver.js';
import type { PageRecord } from '../experiment/saved.js';
import { verdictOf } from '../findings.js';
import { TALLEST_PICTURE } from '../record/still.js';
import type { Trail } from '../record/trail.js';
import type { Evidence, GateResult } from '../result.js';
import { propose } from './approval.js';
import { Camera } from './camera.js';
import {
  folderOf,
  hasSnapshots,
  readSnapshots,
  salvageSnapshots,
  shownName,
  writeSnapshots,
  type SnapshotSet,
} from './folder.js';
import { packFeatures, unpackFeatures, versionOf, type Manifest } from './manifest.js';
import type { SnapshotOptions } from './options.js';
import {
  illustrateAll,
  isReported,
  presentChanges,
  presentGap,
  presentNote,
  type Illustrated,
  type Presented,
} from './present.js';
import { describeMismatch, rendererOf } from './renderer.js';
import { Review, type Taken } from './review.js';
import { describeBorrowed, describeUnsteady, GAPS, snapshotOf } from './wording.js';

type Examined = Omit<GateResult, 'target'>;

interface Options {
  snapshots?: SnapshotOptions;
  evidenceDir?: string;
  onProgress?: (text: Text) => void;
  onWarning?: Warn;
  onRecord?: (record: PageRecord) => void;
}

interface Job extends Options {
  snapshots: SnapshotOptions;
  page: DriverOptions;
  folder: string;
  trails: Trail[];
}

interface Outcome {
  presented: Presented[];
  compared: number;
  saved: number;
}

export async function withSnapshots<Given extends Options>(
  examine: (page: DriverOptions, options: Given) => Promise<Examined>,
  page: DriverOptions,
  options: Given,
): Promise<Examined> {
  const { snapshots } = options;
  if (!snapshots || (page.settings.rules['visual-change'] === 'off' && !snapshots.update))
    return examine(page, options);
  const folder = folderOf(snapshots);
  const isUpdate = snapshots.update || (snapshots.savesFirst && !hasSnapshots(snapshots));
  const set = isUpdate ? salvageSnapshots(folder) : readSnapshots(folder);

  const job: Job = { ...options, snapshots, page, folder, trails: [] };
  const onRecord = (record: PageRecord): void => {
    job.trails = record.exploration.trails;
    options.onRecord?.(record);
  };
  const examined = await examine(page, { ...options, onRecord });
  options.onProgress?.(isUpdate ? say.snapshots.saving : say.snapshots.comparing);
  const { presented, ...counts } = await (isUpdate || !set ? update(job, set, examined) : compare(job, set));

  const all = [
    ...examined.findings.map((finding, index): Presented => [finding, examined.evidence[index] as Evidence]),
    ...presented,
  ].sort(([a], [b]) => a.severity.localeCompare(b.severity));
  const findings = all.map(([finding]) => finding);
  const evidence = all.map(([, backing]) => backing);
  return { ...examined, verdict: verdictOf(findings), findings, evidence, snapshots: { folder, ...counts } };
}

/** A picture that still fits is kept, so that an update shows in version control only what has changed. */
async function update(job: Job, set: SnapshotSet | undefined, { verdict }: Examined): Promise<Outcome> {
  const { page, snapshots, folder } = job;
  const clock = set?.manifest.clock ?? { epoch: Date.now(), timeZone: systemTimeZone() };
  const saved = takenIn(set).filter(({ snapshot }) => String(snapshot.masks) === String(snapshots.masks));
  const outdated = set?.manifest.snapshots.filter((one) => !saved.some(({ snapshot }) => snapshot === one)) ?? [];
  const { review, isWhole } = await reviewOf(job, clock, saved, (one) => one.run([], outdated));
  const taken = review.accepting();
  if (!isWhole) throw new UserError(say.snapshots.updateTimedOut, say.snapshots.raiseMaxSeconds);
  if (taken.length === 0) {
    if (verdict === 'pass') throw new UserError(GAPS.blank, say.snapshots.checkPage);
    return { presented: presentGap(GAPS.blank, page.settings), compared: 0, saved: 0 };
  }
  const manifest: Manifest = {
    target: shownName(snapshots),
    renderer: await rendererOf(page.browser.browser),
    clock,
    snapshots: taken.map(({ snapshot }) => snapshot),
    known: packFeatures(review.seen),
    isPartial: review.isPartial,
  };
  writeSnapshots(folder, { manifest, pictures: picturesOf(taken) }, job.onWarning ?? (() => undefined));
  const fresh = review.changes.filter(({ now }) => now);
  return { presented: gapsOf(review, review.isPartial, job), compared: review.compared, saved: fresh.length };
}

async function compare(job: Job, set: SnapshotSet): Promise<Outcome> {
  const { page, snapshots, evidenceDir } = job;
  const { settings } = page;
  const { manifest } = set;
  const known = unpackFeatures(manifest.known);
  const { review, isWhole } = await reviewOf(job, manifest.clock, takenIn(set), (one) => one.run(known, []));
  const changes = review.changes.filter((change) => isReported(change, settings));
  const illustrated = await illustrateAll(changes, evidenceDir, job.onWarning);
  const renderer = await rendererOf(page.browser.browser);
  const mismatch = describeMismatch(manifest.renderer, renderer);
  const isPartial = manifest.isPartial || review.isPartial;

  const taken = review.accepting(changes);
  if (snapshots.approvalIn && evidenceDir && taken.length > 0 && (changes.length > 0 || mismatch)) {
    // A screen that was gone is new when it comes back.
    const gone = new Set(changes.flatMap(({ old, now }) => (now || !old ? [] : unpackFeatures(old.snapshot.features))));
    const next = {
      ...manifest,
      renderer,
      snapshots: taken.map(({ snapshot }) => snapshot),
      known: packFeatures([...known.filter((one) => !gone.has(one)), ...review.seen]),
      isPartial,
    };
    const proposal = {
      folder: job.folder,
      base: versionOf(manifest),
      manifest: next,
      changes: illustrated.map(listed),
    };
    propose(snapshots.approvalIn, evidenceDir, proposal, picturesOf(changes.flatMap(({ now }) => now ?? [])));
  }

  const isBorrowed = manifest.target !== shownName(snapshots);
  const presented = [
    ...presentChanges(illustrated, mismatch, settings),
    ...(isBorrowed ? presentNote(describeBorrowed(manifest.target), settings) : []),
    ...(isWhole ? [] : presentGap(GAPS.time, settings)),
    ...gapsOf(review, isPartial, job),
  ];
  return { presented, compared: review.compared, saved: 0 };
}

/** It has as much time again as the check had. */
async function reviewOf(
  { page, snapshots, trails }: Job,
  clock: Manifest['clock'],
  saved: Taken[],
  run: (review: Review) => Promise<void>,
): Promise<{ review: Review; isWhole: boolean }> {
  const { site, settings } = page;
  const camera = new Camera(page, clock, new Deadline(settings.maxSeconds));
  const ignored = settings.ignore.flatMap(({ rule = 'visual-change', selector, message }) =>
    rule === 'visual-change' && selector && !message ? selector : [],
  );
  const review = new Review({ camera, site, secrets: snapshots.secrets }, trails, saved, {
    masks: snapshots.masks,
    ignored,
  });
  const isWhole = await whileThereIsTime(run(review).then(() => true)).finally(() => camera.close());
  return { review, isWhole: isWhole ?? false };
}

function gapsOf({ unsteady, tallest }: Review, isPartial: boolean, { page }: Job): Presented[] {
  const gaps = [...unsteady.slice(0, 3).map(describeUnsteady)];
  if (isPartial) gaps.push(GAPS.room);
  if (tallest > TALLEST_PICTURE) gaps.push(GAPS.height);
  return gaps.flatMap((text) => presentGap(text, page.settings));
}

function takenIn(set: SnapshotSet | undefined): Taken[] {
  return (set?.manifest.snapshots ?? []).flatMap((snapshot) => {
    const png = set?.pictures.get(snapshot.picture);
    return png ? { snapshot, png } : [];
  });
}

function picturesOf(taken: Taken[]): SnapshotSet['pictures'] {
  return new Map(taken.map(({ snapshot, png }) => [snapshot.picture, png]));
}

function listed({ change, files: { before, after, difference } }: Illustrated) {
  const { device, steps, translations } = snapshotOf(change);
  const pictures = {
    before: before && basename(before),
    after: after && basename(after),
    difference: difference && basename(difference),
  };
  return { kind: change.kind, device, steps, translations, pictures };
}
