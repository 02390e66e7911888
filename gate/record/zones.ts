import type { Text } from '../../language/text.js';

/** The time zones that a page is opened in. The last two lie an hour east and west of UTC all year. */
export const ZONES = {
  'Asia/Seoul': { en: 'Seoul', ko: '서울' },
  'America/Los_Angeles': { en: 'Los Angeles', ko: '로스앤젤레스' },
  'Africa/Lagos': { en: 'Lagos', ko: '라고스' },
  'Atlantic/Cape_Verde': { en: 'Cape Verde', ko: '카보베르데' },
} satisfies Record<string, Text>;

export type Zone = keyof typeof ZONES;

/** 10:00 in a zone, on the machine's day at `epoch`. At that hour it is the same day in UTC, in each of the zones. */
export function morningIn(zone: Zone, epoch: number): number {
  const today = new Date(epoch);
  const noon = Date.UTC(today.getFullYear(), today.getMonth(), today.getDate(), 12);
  const hourThere = new Intl.DateTimeFormat('en', { timeZone: zone, hour: 'numeric', hourCycle: 'h23' }).format(noon);
  return noon + (10 - Number(hourThere)) * 3_600_000;
}
