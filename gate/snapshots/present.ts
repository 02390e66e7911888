// Turns changes into findings and their pictures, under the settings' levels and what they ignore.
import type { Warn } from '../../config/errors.js';
import type { RuleSettings } from '../../config/gate-settings.js';
import { say } from '../../language/say.js';
import { eachLanguage, type Text } from '../../language/text.js';
import { textsIn, withTranslations } from '../../language/translations.js';
import { save } from '../evidence/present.js';
import type { Finding, Severity } from '../findings.js';
import { SCREENS } from '../record/trail.js';
import type { ElementRef } from '../record/view.js';
import type { Evidence, Picture } from '../result.js';
import notChecked from '../rules/not-checked.js';
import { isIgnored } from '../rules/shared/registry.js';
import type { Rule } from '../rules/shared/rule.js';
import visualChange from '../rules/visual-change.js';
import { illustrate } from './pixels.js';
import type { Change } from './review.js';
import { describeChange, describeForeign, describePlace, snapshotOf } from './wording.js';

export type Presented = [Finding, Evidence];

export interface Illustrated {
  change: Change;
  /** Paths. `summary` is the one picture for a message. */
  files: Partial<Record<keyof typeof say.snapshots.captions | 'summary', string>>;
}

export function isReported(change: Change, settings: RuleSettings): boolean {
  return isTold(visualChange, describeChange(change), settings, change.kind === 'changed' ? change.element : undefined);
}

/** Without a folder there are no pictures. */
export async function illustrateAll(changes: Change[], folder?: string, warn?: Warn): Promise<Illustrated[]> {
  const illustrated: Illustrated[] = [];
  for (const [index, change] of changes.entries()) {
    const files: Record<string, string> = {};
    for (const [role, png] of Object.entries(folder ? picturesOf(change) : {}))
      if (folder && png) files[role] = await save(folder, `snapshot-${index + 1}-${role}.png`, png, warn);
    illustrated.push({ change, files });
  }
  return illustrated;
}

/** With a `mismatch` of renderers, all that differs is one finding. */
export function presentChanges(all: Illustrated[], mismatch: Text | undefined, settings: RuleSettings): Presented[] {
  const level = settings.rules[visualChange.name] === 'warning' ? 'warning' : 'error';
  const alone = (one: Illustrated): Presented =>
    findingOf(describeChange(one.change), one.change.kind === 'new' ? 'warning' : level, [one]);
  if (!mismatch) return all.map(alone);
  const changed = all.filter(({ change }) => change.kind === 'changed');
  const message = describeForeign(mismatch, changed.length > 0);
  const together = isTold(visualChange, message, settings)
    ? [findingOf(message, changed.length > 0 ? level : 'warning', changed)]
    : [];
  return [...together, ...all.filter((one) => !changed.includes(one)).map(alone)];
}

export function presentNote(message: Text, settings: RuleSettings): Presented[] {
  return isTold(visualChange, message, settings) ? [findingOf(message, 'warning', [])] : [];
}

/** What the snapshots do not cover. */
export function presentGap(text: Text, settings: RuleSettings): Presented[] {
  const severity = settings.rules[notChecked.name] === 'error' ? 'error' : 'warning';
  const finding: Finding = { rule: notChecked.name, severity, ...withTranslations({ message: text }), steps: [] };
  return isTold(notChecked, text, settings) ? [[finding, { text, pictures: [] }]] : [];
}

function isTold(rule: Rule, message: Text, settings: RuleSettings, element?: ElementRef): boolean {
  const sighting = {
    rule,
    suspicion: { id: '', step: 0, message, element },
    trail: { screen: 'phone' as const, seed: 0, steps: [] },
  };
  return settings.rules[rule.name] !== 'off' && !isIgnored(sighting, settings);
}

function picturesOf(change: Change): Record<string, Buffer | undefined> {
  if (change.kind === 'changed') return illustrate(change.old.png, change.now.png, change.ignored, change.bounds);
  return change.kind === 'gone' ? { before: change.old.png, after: change.stoppedAt } : { after: change.now.png };
}

function findingOf(text: Text, severity: Severity, shown: Illustrated[]): Presented {
  const [first] = shown;
  const widths = shown.map(({ change }) => SCREENS[snapshotOf(change).device].width);
  const screenshot = first?.files.summary ?? first?.files.after;
  const finding: Finding = {
    rule: visualChange.name,
    severity,
    ...withTranslations({ message: text, steps: first ? textsIn(snapshotOf(first.change), 'steps') : [] }),
    ...(screenshot && { screenshot }),
    ...(first && { widths: [Math.min(...widths), Math.max(...widths)] }),
  };
  const rowOf = ({ change, files }: Illustrated): Picture[] =>
    (['before', 'after', 'difference'] as const).flatMap((role) => {
      const place = describePlace(snapshotOf(change));
      const step = eachLanguage(
        (language) => say.snapshots.captions[role][language] + (shown.length > 1 ? ` ${place[language]}` : ''),
      );
      return files[role] ? { ...withTranslations({ step }), path: files[role] } : [];
    });
  return [finding, { text, pictures: [], comparisons: shown.map(rowOf) }];
}
