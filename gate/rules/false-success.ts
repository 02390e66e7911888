// Makes a request, a save or a copy fail, and sees whether the page answers just as it does when that works.
import { CLIPBOARD, OFFERS, type Claim } from '../../language/claims.js';
import { say, wordsOfRule } from '../../language/say.js';
import { literal } from '../evidence/spec-file.js';
import { deedsIn } from '../experiment/saving/deeds.js';
import { findHiddenFailure } from '../experiment/saving/failed-writes.js';
import type { Lab } from '../experiment/lab.js';
import { unkeptEdits, type UnkeptEdit } from '../experiment/saving/plain-forms.js';
import { findHiddenRefusal } from '../experiment/saving/refused-saves.js';
import { WAIT_FOR_SAVE } from '../record/action.js';
import { admitsFailure, claimsIn, isDone } from '../record/claims.js';
import { hadMadeUpData } from '../record/made-up.js';
import { excerpt, maskNumbers } from '../record/text.js';
import { allSteps, isData, notesOf, shortUrl, type Exploration, type Step, type Trail } from '../record/trail.js';
import { missingParts } from './shared/doubts.js';
import type { Proof, Rule, Suspicion } from './shared/rule.js';

const words = wordsOfRule('false-success', {
  en: {
    forced: {
      refused: 'the server answers 500',
      dropped: 'the connection drops',
      store: "the browser's storage is full",
      copy: 'the browser refuses to copy',
    },
    lacks: {
      save: 'nothing was stored',
      send: 'nothing was sent',
      copy: 'nothing was copied',
      export: 'no file was handed over',
    },
    doubts: {
      rare: 'that is rare, and the page does not hide the error',
      other: 'the answer may be about something else',
      local: 'the page also keeps it in the browser',
      retry: 'the page tries again later',
      demo: 'the page has no means for that anywhere, and may be meant as a mock-up',
    },
    callFailed: (call: string, failure: string | undefined) => `${call} failed (${failure})`,
    stillHas: (was: string, typed: string) => `it still has "${was}" in place of "${typed}", also after a reload`,
    copyFaults: {
      refused: () => 'the browser refused it',
      unselected: () => 'nothing was selected',
      misused: () => 'clipboard.write() needs a list of items',
      garbled: (copied: string) => `the clipboard got "${copied}"`,
    },
    writeFailed: (isCopy: boolean, reason: string) => `${isCopy ? 'the copy' : 'storing'} failed: ${reason}`,
    untrue: (answer: string, truth: string) => `The page says "${answer}", but ${truth}.`,
    evenWhen: (answer: string, trouble: string) => `The page says "${answer}" even when ${trouble}.`,
  },
  ko: {
    forced: {
      refused: '서버가 500으로 응답해도',
      dropped: '연결이 끊겨도',
      store: '브라우저 저장소가 가득 차도',
      copy: '브라우저가 복사를 거부해도',
    },
    lacks: {
      save: '아무것도 저장되지 않았습니다',
      send: '아무것도 전송되지 않았습니다',
      copy: '아무것도 복사되지 않았습니다',
      export: '파일을 내려받지 못했습니다',
    },
    doubts: {
      rare: '드문 경우이고 페이지가 오류를 숨기지는 않습니다',
      other: '다른 일에 대한 응답일 수 있습니다',
      local: '페이지가 브라우저에도 저장합니다',
      retry: '페이지가 나중에 다시 시도합니다',
      demo: '그런 수단이 어디에도 없는 시안용 페이지일 수 있습니다',
    },
    callFailed: (call, failure) => `${call} 요청이 실패했습니다 (${failure})`,
    stillHas: (was, typed) => `새로 고침해도 "${typed}" 대신 "${was}" 값이 그대로입니다`,
    copyFaults: {
      refused: () => '브라우저가 거부했습니다',
      unselected: () => '선택된 것이 없습니다',
      misused: () => 'clipboard.write()에는 항목의 배열이 필요합니다',
      garbled: (copied) => `클립보드에 들어간 값은 "${copied}"`,
    },
    writeFailed: (isCopy, reason) => `${isCopy ? '복사' : '저장'}에 실패했습니다: ${reason}`,
    untrue: (answer, truth) => `페이지에 "${answer}" 문구가 나오지만 ${truth}.`,
    evenWhen: (answer, trouble) => `${trouble} 페이지에 "${answer}" 문구가 표시됩니다.`,
  },
});

export default {
  name: 'false-success',
  level: 'error',
  rank: 80,
  docs: {
    when: 'the page [answers a failed request, save or copy as it answers success](experiments.md#is-a-success-true), or claims one that it never tried',
    example: '"Sent!" after `await fetch()`, with no look at `response.ok`',
    spares:
      'an honest error; a claim that is taken back; "Copied!" for an empty output; "Saved!" from a control that never offered to save',
  },
  inspect: ({ steps }, exploration) =>
    steps.flatMap((step, index) =>
      claimsIn(step).flatMap((claim) => emptyClaim(claim, steps, index, exploration) ?? []),
    ),
  async *investigate(exploration, lab) {
    for (const { trail, index, deed } of deedsIn(exploration)) {
      const proof = await (deed === 'write' ? failWrite(trail, index, lab) : failInBrowser(trail, index, deed, lab));
      if (proof) yield proof;
    }
    for await (const edit of unkeptEdits(exploration, lab)) yield proofOfUnkept(edit);
  },
} satisfies Rule;

async function failWrite(trail: Trail, index: number, lab: Lab): Promise<Proof | undefined> {
  const found = await findHiddenFailure(trail, index, lab);
  if (!found) return undefined;
  const { how, write, answer, at, failing, doubt } = found;
  const call = `${write.method} ${shortUrl(write.url)}`;
  const message =
    how === 'itself'
      ? words.untrue(answer, words.callFailed(call, write.failure))
      : words.evenWhen(answer, words.forced[how]);
  const id = `${write.method} ${maskNumbers(new URL(write.url).pathname)} ${maskNumbers(answer)}`;
  return proofOf(failing, at, answer, { id, message, doubt: doubt && words.doubts[doubt] });
}

async function failInBrowser(
  trail: Trail,
  index: number,
  deed: 'store' | 'copy',
  lab: Lab,
): Promise<Proof | undefined> {
  const found = await findHiddenRefusal(trail, index, deed, lab);
  if (!found) return undefined;
  const { failing, at, answer, doubt } = found;
  return proofOf(failing, at, answer, {
    id: `${deed}-fails ${failing.steps[at]?.control?.sort}`,
    message: words.evenWhen(answer, words.forced[deed]),
    doubt: doubt && words.doubts[doubt],
  });
}

function proofOfUnkept({ trail, at, answer, typed, old }: UnkeptEdit): Proof {
  const { element, control } = trail.steps[at] as Step;
  const was = excerpt(old, 60);
  const message = words.untrue(answer, words.stillHas(was, typed));
  const after = [
    `await page.waitForTimeout(500);`,
    `const text = await page.locator('body').ariaSnapshot();`,
    `const isFalse = text.includes(${literal(answer)}) && !text.includes(${literal(typed)});`,
    `expect(isFalse, 'The page claims what it has not done').toBe(false);`,
  ];
  const [id, doubt] = [`unkept ${control?.sort}`, missingParts(trail.steps)];
  return { trail, suspicion: { id, step: at, message, doubt, element, symptom: { kind: 'custom', after } } };
}

function proofOf(trail: Trail, step: number, claim: string, told: Pick<Suspicion, 'id' | 'message' | 'doubt'>): Proof {
  const doubt = missingParts(trail.steps) ?? told.doubt;
  const { element } = trail.steps[step] as Step;
  return { trail, suspicion: { ...told, step, doubt, element, symptom: { kind: 'empty-claim', claim } } };
}

/** Where the page tried nothing, or its try failed in the browser, there is nothing to turn round. Then its words tell. */
function emptyClaim(
  { deed, text }: Claim,
  steps: Step[],
  index: number,
  exploration: Exploration,
): Suspicion | undefined {
  // What shows during a wait answers the action before it.
  const start = steps.findLastIndex((one, place) => place <= index && one.action.kind !== 'wait');
  const next = steps.findIndex(
    (one, place) => place > start && one.action.kind !== 'wait' && one.action.kind !== 'reload',
  );
  const [cause, since] = [steps[start], steps.slice(start, next < 0 ? undefined : next)];
  if (!cause || cause.loaded || since.some(admitsFailure)) return undefined;
  const found = {
    id: deed,
    step: index,
    element: cause.element,
    tentative: true,
    symptom: { kind: 'empty-claim', claim: text },
  } as const;
  const effects = notesOf(since, 'effect').map(({ what }) => what);
  const failed = notesOf(since, 'failed').find(({ what }) =>
    what === 'copy' ? deed === 'copy' && !effects.includes('copy') : deed !== 'copy',
  );
  if (failed) {
    const message = words.untrue(
      text,
      words.writeFailed(
        failed.what === 'copy',
        failed.fault ? words.copyFaults[failed.fault](failed.reason) : failed.reason,
      ),
    );
    const isFromFile = failed.fault === 'garbled' && hadMadeUpData(steps.slice(0, index));
    const doubt = missingParts(steps) ?? (isFromFile ? say.findings.unsuitedFile : undefined);
    return { ...found, message, doubt, followUp: [WAIT_FOR_SAVE] };
  }

  const isSubmit = cause.control?.form !== undefined && (deed === 'save' || deed === 'send');
  const isOffered =
    isSubmit ||
    (deed === 'save' && cause.action.kind === 'fill') ||
    (deed === 'copy' && CLIPBOARD.test(text) && cause.texts.length === 1) ||
    OFFERS[deed].test(`${cause.element?.name} ${cause.element?.path.at(-1)}`);
  if (deed === 'succeed' || !isOffered || isDone(deed, steps, start, since)) return undefined;
  // A bookmark says Saved until it is pressed again. That is its state, and no claim.
  const isOwnName = deed === 'save' && cause.view.controls.some(({ name }) => name === text);
  const undoes = (step: Step): boolean =>
    step.control?.name === text &&
    step.view.controls.some(({ name, place }) => name === cause.control?.name && place === step.control?.place);
  if (isOwnName && allSteps(exploration).some(undoes)) return undefined;
  const hasMeans = ({ notes, requests }: Step): boolean =>
    requests.some(isData) || (deed === 'save' && notes.some(({ kind }) => kind === 'store' || kind === 'read'));
  const isDemo =
    /save|send/.test(deed) &&
    !exploration.publishing &&
    !allSteps(exploration).some(hasMeans) &&
    isWholeApp(exploration);
  const followUp =
    deed === 'save' ? [WAIT_FOR_SAVE, isOwnName ? cause.action : ({ kind: 'reload' } as const)] : [WAIT_FOR_SAVE];
  return {
    ...found,
    message: words.untrue(text, words.lacks[deed]),
    doubt: missingParts(steps) ?? (isDemo ? words.doubts.demo : undefined),
    followUp,
  };
}

/** A mock-up has sample data on many screens. A small tool that says "Saved" means it. */
function isWholeApp(exploration: Exploration): boolean {
  return new Set(allSteps(exploration).flatMap(({ view }) => view.controls.map(({ sort }) => sort))).size > 10;
}
