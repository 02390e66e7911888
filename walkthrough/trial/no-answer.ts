// An action whose answer never reaches the screen. To the gate, a request or a "Loading…" is a sign of life.
import { literal } from '../../gate/evidence/spec-file.js';
import { WAIT_FOR_SAVE } from '../../gate/record/action.js';
import { nameElement } from '../../gate/record/describe.js';
import { allSteps, isData, type Exploration, type Step, type Trail } from '../../gate/record/trail.js';
import type { Rule } from '../../gate/rules/shared/rule.js';
import { say } from '../../language/say.js';
import type { Fault } from './fault.js';
import { usesIn, type Use } from './uses.js';

const BUSY = /^\W*(\w+ing\b.{0,40}(…|\.\.\.)|loading\b.{0,20}|please wait.*|.{0,20} 중\s*(…|\.\.\.)?)$/i;

export const isBusy = (text: string): boolean => BUSY.test(text);

export const noAnswer = {
  name: 'no-answer',
  level: 'error',
  rank: 70,
  docs: { when: 'the answer to an action never reaches the screen', example: '"Checking…" stays for ever' },
  inspect: unansweredIn,
} satisfies Rule;

function unansweredIn(trail: Trail, exploration: Exploration): Fault[] {
  const mayBeTold = trail.steps.some(({ requests }) => requests.some(({ type }) => /websocket|eventsource/.test(type)));
  return usesIn(trail).flatMap((use): Fault[] => {
    const { step, steps, index, who } = use;
    const isSubmit = step.action.kind === 'click' || (step.action.kind === 'press' && step.action.key === 'Enter');
    // A page that goes on asking is waiting for a slow job.
    const isPolling = steps.slice(1).some(({ requests }) => requests.length > 0);
    if (!isSubmit || !step.element || step.loaded || step.errors.length > 0 || mayBeTold || isPolling) return [];
    const found = stuck(use) ?? silent(use, exploration);
    if (!found) return [];
    const { element } = step;
    const it = nameElement(element);
    const message = say.walkthrough.afterUse(it, found.message);
    return [{ ...found, message, element, rule: 'no-answer', id: who, step: index, followUp: [WAIT_FOR_SAVE] }];
  });
}

type Found = Pick<Fault, 'message' | 'symptom' | 'isWeak'> | undefined;

function stuck({ step, steps }: Use): Found {
  const text = step.texts.find((one) => isBusy(one) && steps.every(({ view }) => view.texts.includes(one)));
  if (text === undefined || step.requests.some(({ failure }) => failure)) return undefined;
  const after = [
    `await expect.poll(() => pass(2000).then(() => page.innerText('body'))).not.toContain(${literal(text)});`,
  ];
  const message = say.walkthrough.saysForEver(text);
  return { message, symptom: { kind: 'custom', after } };
}

function silent({ trail, index, step, steps }: Use, exploration: Exploration): Found {
  const [request, ...others] = step.requests.filter(isData);
  const before = trail.steps[index - 1];
  const showsSomething = ({ view, texts, notes }: Step): boolean =>
    view.look !== before?.view.look ||
    !texts.every(isBusy) ||
    notes.some(({ kind }) => /^(effect|dialog|store)$/.test(kind));
  if (!request || [request, ...others].some(({ failure }) => failure) || steps.some(showsSomething)) return undefined;
  // To load again what the page shows already changes nothing, and rightly.
  const wasShown = allSteps(exploration).some(
    ({ requests, texts, loaded }) =>
      (loaded || !texts.every(isBusy)) && requests.some(({ url }) => url === request.url),
  );
  if (wasShown || step.view.hasOpaqueParts) return undefined;
  const call = `${request.method} ${new URL(request.url).pathname}`;
  return {
    message: say.walkthrough.answerIgnored(call),
    isWeak: true,
    symptom: {
      kind: 'custom',
      before: [`const before = await page.innerHTML('body');`],
      after: [
        `await page.waitForTimeout(1000);`,
        `await expect.poll(() => pass(200).then(() => page.innerHTML('body'))).not.toBe(before);`,
      ],
    },
  };
}
