// Holds a result against the known findings: those no longer fail, and the ones that are gone are named.
import { dirname } from 'node:path';
import { UserError } from '../../config/errors.js';
import type { GateOptions } from '../../config/gate-settings.js';
import { mask } from '../../config/secrets.js';
import { placeOf, settingsFor } from '../../config/target-settings.js';
import { cut } from '../../config/text.js';
import type { Workspace } from '../../config/workspace.js';
import { notChecked, type Finding } from '../../gate/findings.js';
import type { BaselineOutcome } from '../../gate/result.js';
import { say } from '../../language/say.js';
import { errorsIn, type KnownFault } from '../../store/run-record.js';
import type { Identified } from '../fingerprints.js';
import type { Scope } from '../scope.js';
import { readBaseline, writeBaseline } from './file.js';
import { entryFor, nameOf } from './names.js';

const LONGEST_MESSAGE = 300;

export interface BaselineOptions {
  /** The other targets of the same command, whose entries are not this one's. */
  beside?: readonly string[];
  /** Nothing is written. */
  dryRun?: boolean;
}

export interface Compared {
  /** In the order given. */
  findings: Identified[];
  notes: Finding[];
  outcome: BaselineOutcome;
}

export class Baseline {
  private readonly name: string;
  private readonly others: string[];

  /** Undefined for a target that has none. Throws UserError for a file that cannot be used. */
  static of(
    workspace: Workspace<'gate' | 'targets'>,
    address: string,
    flags: GateOptions,
    options: BaselineOptions,
  ): Baseline | undefined {
    const { baseline, updateBaseline = false } = settingsFor(workspace, address, flags);
    if (baseline) return new Baseline(baseline, updateBaseline, workspace, address, options);
    if (!flags.updateBaseline) return undefined;
    throw new UserError(say.targets.noBaselineNamed(mask(address, workspace.secrets)), say.targets.useBaselineFlag);
  }

  private constructor(
    private readonly path: string,
    private readonly isUpdate: boolean,
    { root, settings, secrets }: Workspace<'targets'>,
    address: string,
    private readonly options: BaselineOptions,
  ) {
    const nameIn = (from: string) => (target: string) => mask(nameOf(placeOf(target, from), dirname(path)), secrets);
    this.name = nameIn('.')(address);
    this.others = [
      ...(options.beside ?? []).map(nameIn('.')),
      ...settings.targets.map(({ target }) => nameIn(root)(target)),
    ];
    readBaseline(path, isUpdate);
  }

  /** Reads and writes in one go, so that targets which are checked at once keep each other's entries. */
  apply(found: Identified[], scope: Scope): Compared {
    const { path, name, others } = this;
    const file = readBaseline(path, this.isUpdate);
    // What an outage brings about is not what the app is like.
    const isUpdate = this.isUpdate && !scope.hasOutage;
    const fingerprints = found.map(({ fingerprint }) => fingerprint);
    const entry = entryFor(file, name, { others, fingerprints, isUpdate });
    const before = entry?.findings ?? [];
    const isListed = ({ fingerprint }: Identified) => before.some((one) => one.fingerprint === fingerprint);
    // A change of looks has its own approval, and here it would hide every later change of that screen.
    const mayBeKnown = (one: Identified) => !scope.gaps.includes(one) && one.rule !== 'visual-change';

    const unlisted = errorsIn(found).filter((one) => !isListed(one));
    const gone = before.filter(({ fingerprint }) => !fingerprints.includes(fingerprint));
    const mended = gone.filter((one) => scope.covers(one, unlisted.length > 0));
    const added = isUpdate ? unlisted.filter(mayBeKnown) : [];
    const updated = isUpdate && !this.options.dryRun;
    if (updated) {
      const kept = added.map((one) => ({ ...scope.keep(one), message: cut(one.message, LONGEST_MESSAGE) }));
      writeBaseline(path, file, entry?.target ?? name, [...before.filter((one) => !mended.includes(one)), ...kept]);
    }

    const findings = found.map((one): Identified => {
      if (added.includes(one) || (isListed(one) && mayBeKnown(one)))
        return { ...one, severity: 'warning', baseline: 'known' };
      return one.severity === 'error' ? { ...one, baseline: 'new' } : one;
    });
    const countOf = (state: Finding['baseline']) => findings.filter(({ baseline }) => baseline === state).length;
    const isFull = countOf('new') === 0 && errorsIn(found).some(({ rule }) => scope.isFull(rule));
    return {
      findings,
      notes: isFull ? [notChecked(say.targets.baselineFull)] : [],
      outcome: {
        file: path,
        known: countOf('known'),
        new: countOf('new'),
        mended: mended.map(named),
        unseen: gone.filter((one) => !mended.includes(one)).map(named),
        updated,
        note:
          this.isUpdate && !isUpdate
            ? 'It was not updated, since the app or its server is down.'
            : !entry && !isUpdate
              ? `It has no entry for ${name}. --update-baseline adds one.`
              : undefined,
      },
    };
  }
}

function named({ fingerprint, rule, message }: KnownFault): BaselineOutcome['mended'][number] {
  return { fingerprint, rule, message };
}
