// What is said of a review. A message stays the same while its change does, so that a watch knows it again.
import { withParticle, type Text } from '../../language/text.js';
import { textsIn } from '../../language/translations.js';
import { KOREAN_DEVICES, nameElement } from '../record/describe.js';
import { TALLEST_PICTURE } from '../record/still.js';
import { MOST_SCREENS, type Snapshot } from './manifest.js';
import type { Change } from './review.js';

export function snapshotOf({ old, now }: Change): Snapshot {
  return now ? now.snapshot : old.snapshot;
}

export function describeChange(change: Change): Text {
  const where = describePlace(snapshotOf(change));
  if (change.kind === 'gone')
    return {
      en: `A screen that has a snapshot can no longer be reached ${where.en}.`,
      ko: `스냅샷이 있는 화면에 더는 갈 수 없습니다 ${where.ko}.`,
    };
  if (change.kind === 'new')
    return { en: `A new screen has no snapshot yet ${where.en}.`, ko: `새 화면에 아직 스냅샷이 없습니다 ${where.ko}.` };
  const thing = change.element ? nameElement(change.element) : { en: 'the screen', ko: '화면' };
  return {
    en: `T${thing.en.slice(1)} looks different from its snapshot ${where.en}.`,
    ko: `${withParticle(thing.ko, 'subject')} 스냅샷과 다르게 보입니다 ${where.ko}.`,
  };
}

export function describePlace(snapshot: Snapshot): Text {
  const { device, steps } = snapshot;
  const last = steps.length > 1 ? textsIn(snapshot, 'steps').at(-1) : undefined;
  return {
    en: `(on a ${device}, ${last ? `after: ${last.en}` : 'as the page opens'})`,
    ko: `(${KOREAN_DEVICES[device]}, ${last ? `마지막 동작: ${last.ko}` : '첫 화면'})`,
  };
}

export function describeForeign(mismatch: Text, differs: boolean): Text {
  return differs
    ? {
        en: `${mismatch.en} Screens look different, which may be only for that. Look at them, and update the snapshots.`,
        ko: `${mismatch.ko} 화면이 다르게 보이지만 그 때문일 수 있습니다. 확인한 뒤 스냅샷을 갱신하세요.`,
      }
    : {
        en: `${mismatch.en} The screens look the same, but update the snapshots.`,
        ko: `${mismatch.ko} 화면은 똑같이 보이지만 스냅샷을 갱신하세요.`,
      };
}

export function describeBorrowed(name: string): Text {
  return {
    en: `This target has no snapshots under its own name, so it was compared with those of "${name}".`,
    ko: `이 대상의 이름으로 된 스냅샷이 없어 "${name}"의 스냅샷과 비교했습니다.`,
  };
}

export function describeUnsteady(snapshot: Snapshot): Text {
  const where = describePlace(snapshot);
  return {
    en: `Most of a screen differs from visit to visit, and is left out of its snapshot ${where.en}.`,
    ko: `화면의 대부분이 방문할 때마다 달라져 스냅샷에서 뺐습니다 ${where.ko}.`,
  };
}

export const GAPS = {
  time: {
    en: 'The time ran out before every snapshot was compared. Raise gate.maxSeconds.',
    ko: '스냅샷을 모두 비교하기 전에 시간이 다 되었습니다. gate.maxSeconds 값을 늘리세요.',
  },
  room: {
    en: `Some screens have no snapshot. The nearest are kept, at most ${MOST_SCREENS} for a device, as far as gate.maxSeconds allows.`,
    ko: `스냅샷이 없는 화면이 있습니다. 가까운 화면부터 기기마다 최대 ${MOST_SCREENS}개를 gate.maxSeconds 안에서만 저장합니다.`,
  },
  height: {
    en: `A snapshot ends ${TALLEST_PICTURE} pixels down the page, and what lies below was not compared.`,
    ko: `스냅샷은 페이지의 ${TALLEST_PICTURE}픽셀까지만 담으므로 그 아래는 비교하지 못했습니다.`,
  },
  blank: {
    en: 'No snapshots were saved, as the page showed nothing.',
    ko: '페이지에 아무것도 보이지 않아 스냅샷을 저장하지 않았습니다.',
  },
} satisfies Record<string, Text>;
