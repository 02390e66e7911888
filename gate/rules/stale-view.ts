// A change that the page has accepted must reach the list, the count and the detail that show such things.
import { say, wordsOfRule } from '../../language/say.js';
import type { Text } from '../../language/text.js';
import { changesIn, followChange } from '../experiment/changes/announced.js';
import { countsLeftBehind } from '../experiment/changes/counts.js';
import { followEntry } from '../experiment/changes/entries.js';
import { checkLag, suspectChanges } from '../experiment/changes/lag.js';
import { checkScreenFollows } from '../experiment/changes/late-screen.js';
import { quietUsesIn } from '../experiment/changes/quiet-uses.js';
import { lostRenames } from '../experiment/changes/renames.js';
import type { Staleness } from '../experiment/changes/staleness.js';
import type { Fault } from '../experiment/fault.js';
import { submissionsIn } from '../experiment/forms/submissions.js';
import type { Lab } from '../experiment/lab.js';
import { runChecks, type Check } from '../experiment/lists/bench.js';
import { toolsIn } from '../experiment/lists/find-tools.js';
import { nameElement } from '../record/describe.js';
import { countOf } from '../record/rows.js';
import { excerpt, without } from '../record/text.js';
import type { Exploration } from '../record/trail.js';
import type { View } from '../record/view.js';
import { proofOf } from './shared/proof.js';
import type { Rule, Symptom } from './shared/rule.js';

const MOST_FORMS = 4;

const words = wordsOfRule('stale-view', {
  en: {
    redraws: { reload: 'After a reload', action: 'After the next action' },
    unlisted: (text: string, it: string) =>
      `The entry ${text} is accepted by ${it}, and no screen shows it or changes.`,
    unedited: (text: string, it: string, old: string) =>
      `The edit to ${text} is accepted by ${it}, and the page still shows ${old}.`,
    unchanged: (answer: string, title: string | undefined) =>
      `The page says ${answer}, and ${title ? `the row ${title} is in its list` : 'the screen is'} as it was.`,
    lateList: (it: string, text: string, isEntry: boolean, label: string) =>
      `The list does not follow ${it}: ${text} ${isEntry ? 'shows' : 'goes'} only ${label.toLowerCase()}.`,
    lateCount: (text: string, it: string, label: string) =>
      `The count ${text} does not follow ${it}. It catches up only ${label.toLowerCase()}.`,
    lateScreen: (it: string, label: string) =>
      `The screen does not follow ${it}. It catches up only ${label.toLowerCase()}.`,
    undone: (said: string | undefined, it: string) =>
      `${said ? `The page says ${said}. ` : ''}What ${it} changed is undone once the user leaves the screen and comes back.`,
    beforeLeaving: 'Before leaving',
  },
  ko: {
    redraws: { reload: '새로 고침한 뒤', action: '다음 동작 뒤' },
    unlisted: (text, it) => `${it}에서 받은 ${text} 항목이 어느 화면에도 나타나지 않습니다.`,
    unedited: (text, it, old) => `${it}에서 ${text} 값으로 수정해도 화면에는 ${old} 내용이 그대로 있습니다.`,
    unchanged: (answer, title) => `${answer} 문구가 나오지만 ${title ? `${title} 행이` : '화면이'} 그대로입니다.`,
    lateList: (it, text, isEntry, label) =>
      `목록이 ${it}의 변경을 따라가지 않습니다. ${text} 항목이 ${label}에야 ${isEntry ? '나타납니다' : '사라집니다'}.`,
    lateCount: (text, it, label) => `${text} 숫자가 ${it}의 변경을 따라가지 않고 ${label}에야 맞춰집니다.`,
    lateScreen: (it, label) => `화면이 ${it}의 변경을 따라가지 않습니다. ${label}에야 바뀝니다.`,
    undone: (said, it) =>
      `${said ? `${said} 문구가 나오지만 ` : ''}다른 화면에 갔다 돌아오면 ${it}에서 바꾼 내용이 사라집니다.`,
    beforeLeaving: '화면을 떠나기 전',
  },
});

export default {
  name: 'stale-view',
  level: 'error',
  rank: 94,
  topic: 'entries',
  docs: {
    when: 'an add, edit, delete or change of status is accepted, and [the list, count or detail does not follow](lists-and-forms.md#changes)',
    example: '"Item added", and the list is as it was',
    spares:
      'an entry that waits for review and says so; one hidden by a filter or on another page of the list; a contact form',
  },
  async *investigate(exploration, lab) {
    for await (const fault of faultsIn(exploration, lab)) {
      if (!fault) continue;
      const { what, trail, element, other, doubt } = fault;
      const { label = say.findings.before, ...told } = describe(
        what,
        nameElement(element ?? { role: 'page', name: '' }),
      );
      const id = what.kind === 'count' ? what.kind : `${what.kind} ${element?.name} ${element?.path.join()}`;
      yield proofOf(trail, { element }, { id, ...told, doubt, contrast: { trail: other, label } });
    }
  },
} satisfies Rule;

async function* faultsIn(exploration: Exploration, lab: Lab): AsyncGenerator<Fault<Staleness> | undefined> {
  for (const form of submissionsIn(exploration).slice(0, MOST_FORMS)) yield followEntry(form, exploration, lab);
  for (const change of changesIn(exploration)) yield followChange(change, exploration, lab);
  const checks = toolsIn(exploration)
    .filter(({ kind }) => /tick|change|remove/.test(kind))
    .flatMap((tool) =>
      suspectChanges(tool, exploration).map((change): Check<Fault<Staleness>> => ({
        tool,
        run: (run) => checkLag(run, tool, change, exploration, lab),
      })),
    );
  yield* runChecks(checks, exploration, lab);
  yield* countsLeftBehind(exploration, lab);
  for (const use of quietUsesIn(exploration)) yield checkScreenFollows(use, exploration, lab);
  yield* lostRenames(exploration, lab);
}

function describe(what: Staleness, it: Text): { message: Text; symptom?: Symptom; label?: Text } {
  if (what.kind === 'late-screen') {
    const label = words.redraws[what.redraw];
    return { message: words.lateScreen(it, label), symptom: changeBetween(what.stale, what.late), label };
  }
  const quote = (text = ''): string => `"${excerpt(text, 60)}"`;
  const text = quote(what.text);
  const shown: Symptom = { kind: 'texts', shown: [what.text ?? ''] };
  const gone: Symptom = { kind: 'texts', gone: [what.text ?? ''], times: 'times' in what ? what.times : 1 };
  switch (what.kind) {
    case 'unlisted': {
      return { message: words.unlisted(text, it), symptom: shown };
    }
    case 'unedited': {
      return { message: words.unedited(text, it, quote(what.old)), symptom: shown };
    }
    case 'unchanged': {
      const [answer, title] = [quote(what.answer), what.title && quote(what.title)];
      return { message: words.unchanged(answer, title), symptom: gone };
    }
    case 'late-entry':
    case 'late-row': {
      const [label, isEntry] = [words.redraws[what.redraw], what.kind === 'late-entry'];
      return { message: words.lateList(it, text, isEntry, label), symptom: isEntry ? shown : gone, label };
    }
    case 'count': {
      const label = words.redraws[what.redraw];
      const symptom: Symptom = what.redraw === 'reload' ? { kind: 'unsteady', text: what.text } : gone;
      return { message: words.lateCount(text, it, label), symptom, label };
    }
    case 'undone': {
      const [said, old] = [what.answer && quote(what.answer), what.old];
      const symptom: Symptom | undefined = what.text ? shown : old ? { kind: 'texts', gone: [old] } : undefined;
      return { message: words.undone(said, it), symptom, label: words.beforeLeaving };
    }
  }
}

/** What a screen that had followed would show. */
function changeBetween(stale: View, late: View): Symptom {
  const [came] = late.texts.filter((text) => !stale.texts.join().includes(text));
  const [went] = without(stale.texts, late.texts);
  const moved = late.texts.findIndex((text, at) => text !== stale.texts[at]);
  const [first, second] = [late.texts[moved], stale.texts[moved]];
  if (came) return { kind: 'texts', shown: [came] };
  if (went) return { kind: 'texts', gone: [went], times: countOf(went, stale) };
  return first && second ? { kind: 'order', first, second } : { kind: 'no-change' };
}
