// What every view needs beside its data: the words, the formats and the addresses of files.
import { mask } from '../../config/secrets.js';
import { timeZoneOf } from '../../config/settings.js';
import type { Workspace } from '../../config/workspace.js';
import { CATALOGS, type Catalog, type Language } from '../../language/languages.js';
import { runningChecks } from '../data/checks.js';
import type { Place } from '../data/folders.js';
import { lockHolder } from '../data/live.js';

export interface Scene {
  name: string;
  language: Language;
  timeZone: string;
  words: Catalog['dashboard'];
  /** What Telegram's messages have words for already. */
  phrases: Catalog['alerts'];
  format: ReturnType<typeof formatsFor>;
  /** While one is at work, the buttons for another are off. */
  isAtWork: { cycle: boolean; check: boolean };
  addressOf: (place: Place) => string;
  masked: (text: string) => string;
}

export function sceneOf(
  workspace: Workspace<'name' | 'schedule'>,
  language: Language,
  addressOf: Scene['addressOf'],
): Scene {
  const timeZone = timeZoneOf(workspace.settings);
  const masked = (text: string) => mask(text, workspace.secrets);
  return {
    name: masked(workspace.settings.name),
    language,
    timeZone,
    words: CATALOGS[language].dashboard,
    phrases: CATALOGS[language].alerts,
    format: formatsFor(language, timeZone),
    isAtWork: { cycle: lockHolder(workspace) !== undefined, check: runningChecks(workspace).length > 0 },
    addressOf,
    masked,
  };
}

function formatsFor(language: Language, timeZone: string) {
  /** Days and wall times are in no zone, so they are read and written as UTC. What is no date is shown as it is. */
  function dates(options: Intl.DateTimeFormatOptions, suffix = '') {
    let format: Intl.DateTimeFormat | undefined;
    return (text: string) => {
      const time = Date.parse(text + suffix);
      format ??= new Intl.DateTimeFormat(language, { timeZone: 'UTC', hourCycle: 'h23', ...options });
      return Number.isNaN(time) ? text : format.format(time);
    };
  }
  const unit = (name: string, value: number, digits = 0) =>
    value.toLocaleString(language, { style: 'unit', unit: name, unitDisplay: 'narrow', maximumFractionDigits: digits });
  const shortDay = { month: 'short', day: 'numeric' } as const;
  const time = { hour: '2-digit', minute: '2-digit' } as const;
  return {
    day: dates({ ...shortDay, year: 'numeric' }),
    fullDay: dates({ dateStyle: 'full' }),
    weekday: dates({ weekday: 'short' }),
    month: dates({ year: 'numeric', month: 'long' }),
    shortMonth: dates({ month: 'short' }),
    slot: dates({ ...shortDay, ...time, weekday: 'short' }, 'Z'),
    moment: dates({ ...shortDay, ...time, timeZone }),
    duration(ms: number): string {
      const seconds = Math.round(ms / 1000);
      if (ms < 1000) return unit('millisecond', ms);
      if (seconds < 60) return unit('second', ms / 1000, 1);
      return `${unit('minute', Math.floor(seconds / 60))} ${unit('second', seconds % 60)}`;
    },
    count: (count: number) => count.toLocaleString(language),
    usd: (usd: number) => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`,
  };
}
