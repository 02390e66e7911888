import { wordsOfRule } from '../../language/say.js';
import { findMovedDay } from '../experiment/users/time-zones.js';
import { readableAt, timesIn } from '../record/shown.js';
import { excerpt } from '../record/text.js';
import type { Step } from '../record/trail.js';
import { ZONES } from '../record/zones.js';
import { proofOf } from './shared/proof.js';
import type { Rule } from './shared/rule.js';

const words = wordsOfRule('wrong-date', {
  en: {
    wrongDay: (
      here: string,
      wasTyped: boolean,
      day: string,
      shownDay: string,
      shown: string,
      there: string,
      meant: string,
    ) =>
      `In ${here}, the ${wasTyped ? 'typed ' : ''}day ${day} shows as ${shownDay}: "${shown}", where ${there} has "${meant}".`,
    inZone: (there: string) => `In ${there}`,
  },
  ko: {
    wrongDay: (here, wasTyped, day, shownDay, shown, there, meant) =>
      `${here}에서는 ${wasTyped ? '입력한 ' : ''}${day} 날짜가 ${shownDay} 날짜로 표시됩니다. ${there}에서는 "${meant}", ${here}에서는 "${shown}"입니다.`,
    inZone: (there) => `${there}에서`,
  },
});

export default {
  name: 'wrong-date',
  level: 'error',
  rank: 105,
  topic: 'devices',
  docs: {
    when: 'a calendar day that was typed or is fixed in the page [shows as another day](other-users.md#in-another-time-zone) in Seoul or in Los Angeles',
    example: '`new Date("2025-08-01").toLocaleDateString()` is 31 July in Los Angeles',
    spares: 'an instant that is shown in local time; today',
  },
  async *investigate(exploration, lab) {
    const moved = await findMovedDay(exploration, lab);
    if (!moved) return;
    const { right, wrong, wasTyped } = moved;
    const [here, there] = [ZONES[wrong.zone], ZONES[right.zone]];
    const [shown, meant] = [excerpt(wrong.text, 80), excerpt(right.text, 80)];
    const message = words.wrongDay(here, wasTyped, right.day, wrong.day, shown, there, meant);
    const most = timesIn(readableAt(right.trail.steps.at(-1) as Step), wrong.text);
    yield proofOf(wrong.trail, undefined, {
      id: wrong.zone,
      message,
      symptom: { kind: 'surplus', text: wrong.text, most },
      contrast: { trail: right.trail, label: words.inZone(there) },
    });
  },
} satisfies Rule;
