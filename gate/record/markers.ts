/** What the explorer types where words are wanted. They are rare enough to be found again in storage and on screen. */
export const LATIN_MARKERS = ['Marlow', 'Halden', 'Verity', 'Pemble', 'Larkin', 'Wexley', 'Medway', 'Corbin'];
export const KOREAN_MARKERS = ['은하수 산책', '바닷가 소풍', '단풍잎 편지'];
/** For a server that still shows all those from earlier runs. */
export const SPARE_MARKERS = [...'bdfgklmnprstvz'].flatMap((first) =>
  [...'aeiou'].flatMap((vowel) => [...'lmnrs'].map((last) => `Quen${first}${vowel}${last}by`)),
);
/** Typed where a web address is wanted. If the page then fails to load it, that is no second fault. */
export const BAD_LINK = 'not a link';

/** The markers that a text holds, in any case. */
export function markersIn(text: string): string[] {
  const lower = text.toLowerCase();
  const spare = lower.includes('quen') ? SPARE_MARKERS : [];
  return [...LATIN_MARKERS, ...KOREAN_MARKERS, ...spare].filter((marker) => lower.includes(marker.toLowerCase()));
}
