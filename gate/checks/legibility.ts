import { describeElement } from '../record/describe.js';
import { eachStep, type Check, type Suspicion } from './check.js';
import { blockedIn } from './excuses.js';

const SYSTEM_FONTS =
  /^(|serif|sans-serif|monospace|cursive|fantasy|system-ui|emoji|math|ui-.*|-apple-system|-webkit-.*|BlinkMacSystemFont|Segoe UI.*|SF .*|SFMono.*|Helvetica.*|Arial.*|Verdana|Tahoma|Trebuchet MS|Times.*|Georgia|Garamond|Palatino.*|Courier.*|Consolas|Menlo|Monaco|Lucida.*|Impact|Comic Sans.*|Roboto|Ubuntu|Noto .*|Apple .*|Malgun Gothic|맑은 고딕|Calibri|Cambria|Gill Sans.*|Futura|Avenir.*|DejaVu.*|Liberation.*)$/i;

/** `tiny-text`, `tap-target`, `cut-off` and `undeclared-font`: one warning of each sort, about its first case. */
export const legibility: Check = (trail) =>
  eachStep(trail, ({ legibility: measured }, soFar) => {
    if (!measured) return [];
    const found: Omit<Suspicion, 'step'>[] = [];
    const isPhone = trail.screen === 'phone';
    for (const { element, pixels } of isPhone ? measured.tinyTexts : []) {
      found.push({
        rule: 'tiny-text',
        id: '',
        element,
        message: `The text "${element.name}" is ${pixels.toFixed(0)} px high, which is hard to read on a phone.`,
      });
    }
    for (const { element, width, height } of isPhone ? measured.smallTargets : []) {
      found.push({
        rule: 'tap-target',
        id: '',
        element,
        message: `At ${width}x${height} px, ${describeElement(element)} is hard to tap.`,
      });
    }
    for (const element of measured.cutOff) {
      found.push({
        rule: 'cut-off',
        id: '',
        element,
        message: `The edge of the screen cuts off ${describeElement(element)}.`,
      });
    }
    const mayBeDeclared = blockedIn(soFar).some(({ type }) => type === 'stylesheet');
    for (const family of mayBeDeclared ? [] : measured.firstFonts.filter((name) => !SYSTEM_FONTS.test(name))) {
      found.push({
        rule: 'undeclared-font',
        id: family,
        message: `The font "${family}" is asked for first but declared nowhere, so most users get another.`,
      });
    }
    return found;
  });
