import { say } from '../../language/say.js';
import type { Text } from '../../language/text.js';

/** The time zones that a page is opened in. The last two lie an hour east and west of UTC all year. */
export const ZONES = {
  'Asia/Seoul': say.actions.seoul,
  'America/Los_Angeles': say.actions.losAngeles,
  'Africa/Lagos': say.actions.lagos,
  'Atlantic/Cape_Verde': say.actions.capeVerde,
} satisfies Record<string, Text>;

export type Zone = keyof typeof ZONES;

/** 10:00 in a zone, on the machine's day at `epoch`. At that hour it is the same day in UTC, in each of the zones. */
export function morningIn(zone: Zone, epoch: number): number {
  const today = new Date(epoch);
  const noon = Date.UTC(today.getFullYear(), today.getMonth(), today.getDate(), 12);
  const hourThere = new Intl.DateTimeFormat('en', { timeZone: zone, hour: 'numeric', hourCycle: 'h23' }).format(noon);
  return noon + (10 - Number(hourThere)) * 3_600_000;
}
