// Each outcome has a shape of its own, so that none is told by its colour alone.
import type { State } from '../data/runs.js';
import { markup, type Markup } from './markup.js';

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 1 0 0-12.5';

const PATHS = {
  check: 'M3 8.5l3.3 3.3L13 4.7',
  ringedCheck: `${RING}M5.4 8.2l1.8 1.8l3.4-3.7`,
  cross: 'M4 4l8 8M12 4l-8 8',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  bolt: 'M9 1.5L3.5 9H8l-1 5.5L12.5 7H8z',
  slashed: `${RING}M3.7 12.3l8.6-8.6`,
  dash: 'M4 8h8',
  arc: 'M8 2a6 6 0 1 1-6 6',
  gap: 'M1.5 8h4M10.5 8h4M6.5 4.5l-1 7M10.5 4.5l-1 7',
  warning: 'M8 2L1.5 13.5h13zM8 6.5v3M8 11.5v.01',
  dot: 'M8 8v.01',
  play: 'M5 3l8 5l-8 5z',
  left: 'M10 3L5 8l5 5',
  right: 'M6 3l5 5l-5 5',
  outside: 'M5 11l6-6M6 5h5v5',
  mark: 'M13.7 5.5A6.25 6.25 0 1 0 14.2 9M5.3 7.6l2.3 2.3L14 3',
};

export type IconName = keyof typeof PATHS;
export type Tone = 'good' | 'bad' | 'doubt' | 'dire' | 'missed' | 'live' | 'quiet';

export const LOOKS: Record<State | 'failed' | 'error' | 'warning' | 'note', [IconName, Tone]> = {
  published: ['check', 'good'],
  passed: ['ringedCheck', 'good'],
  pass: ['ringedCheck', 'good'],
  skipped: ['dash', 'quiet'],
  paused: ['pause', 'doubt'],
  aborted: ['cross', 'bad'],
  fail: ['cross', 'bad'],
  failed: ['cross', 'bad'],
  error: ['cross', 'bad'],
  crashed: ['bolt', 'dire'],
  'cut-off': ['gap', 'dire'],
  unchecked: ['warning', 'doubt'],
  warning: ['warning', 'doubt'],
  missed: ['slashed', 'missed'],
  running: ['arc', 'live'],
  note: ['dot', 'quiet'],
};

export function icon(name: IconName): Markup {
  return markup`<svg class="icon icon-${name}" viewBox="0 0 16 16" aria-hidden="true"><path d="${PATHS[name]}"/></svg>`;
}
