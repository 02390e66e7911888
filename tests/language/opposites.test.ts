import { expect, test } from 'vitest';
import { areInverses, areOpposites } from '../../language/opposites.js';

test.each([
  ['Lock', 'Unlock'],
  ['🔒 Locked', '🔓 Unlocked'],
  ['Select all', 'Deselect all'],
  ['Name A to Z', 'Name Z to A'],
  ['Show hints', 'Hide hints'],
  ['Sound: on', 'Sound: off'],
  ['Light', 'Dark'],
  ['sun', 'moon'],
  ['eye', 'eye-off'],
  ['Run', 'Pause'],
  ['Start timer', 'Stop timer'],
  ['전체 선택', '전체 선택 해제'],
  ['소리 켜기', '소리 끄기'],
])('"%s" and "%s" are the two sides of a switch', (one, other) => {
  expect([areOpposites(one, other), areOpposites(other, one)]).toEqual([true, true]);
});

test.each([
  ['Lock', 'Lock'],
  ['Subscribe', 'Subscribed'],
  ['Copy', '✓ Copy'],
  ['Spin', 'Spinning…'],
  ['Deal', 'Dealt'],
  ['저장', '저장됨'],
])('"%s" and "%s" are not', (one, other) => {
  expect(areOpposites(one, other)).toBe(false);
});

test.each([
  ['‹ Previous', 'Next ›', true],
  ['chevron-left', 'chevron-right', true],
  ['이전 달', '다음 달', true],
  ['−5', '+5', true],
  ['Undo', 'Redo', true],
  ['Next', 'Next', false],
  ['Previous', '+', false],
  ['Undo', 'Next', false],
])('whether "%s" and "%s" undo each other is %s', (one, other, isSo) => {
  expect([areInverses(one, other), areInverses(other, one)]).toEqual([isSo, isSo]);
});
