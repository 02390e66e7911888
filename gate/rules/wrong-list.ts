// What any list must keep to: the right row, a search that finds, a sort that orders, a filter that lets go.
import { withParticle } from '../../language/ko/grammar.js';
import { say, wordsOfRule } from '../../language/say.js';
import { type Text } from '../../language/text.js';
import type { Run } from '../experiment/lab.js';
import { runChecks, type Check } from '../experiment/lists/bench.js';
import type { Fault } from '../experiment/fault.js';
import { checkLabelledRows, type FilteredOut } from '../experiment/lists/labelled-rows.js';
import { checkFilter, checkSearch, type Narrowing } from '../experiment/lists/narrowing.js';
import { checkSort, type Disorder } from '../experiment/lists/order.js';
import { checkFirstRowRemoval, checkRowAction, type WrongRow } from '../experiment/lists/row-actions.js';
import { toolsIn } from '../experiment/lists/find-tools.js';
import { pageOfTool, viewOf, type Tool } from '../experiment/lists/tools.js';
import { nameElement } from '../record/describe.js';
import { findUsable } from '../record/routes.js';
import { isHeldInFields } from '../record/rows.js';
import { excerpt } from '../record/text.js';
import { proofOf } from './shared/proof.js';
import type { Rule, Symptom } from './shared/rule.js';

type What = Narrowing | FilteredOut | Disorder | WrongRow;

const words = wordsOfRule('wrong-list', {
  en: {
    withoutCapital: 'Without the capital',
    wrongRow: (wanted: string, it: string, isRemoval: boolean, taken: string) =>
      `In the row of ${wanted}, ${it} ${isRemoval ? 'removes' : 'edits'} another row: ${taken}.`,
    searchMisses: (query: string, title: string, found: string | undefined) =>
      `A search for ${query} misses the row ${title}${found ? `, which ${found} finds` : ''}.`,
    filteredOut: (option: string, title: string) => `The filter ${option} hides ${title}, which bears that very label.`,
    notRestored: (it: string, title: string) =>
      `Clearing ${it} does not bring back the rows that it hid, such as ${title}.`,
    outOfOrder: (label: string, first: string, second: string) =>
      `Sorted by ${label}, the list is out of order: ${first} comes before ${second}.`,
  },
  ko: {
    withoutCapital: '대문자 없이 검색',
    wrongRow: (wanted, it, isRemoval, taken) =>
      `${wanted} 행에서 ${withParticle(it, 'object')} 누르면 다른 행인 ${taken} 항목이 ${isRemoval ? '삭제' : '수정'}됩니다.`,
    searchMisses: (query, title, found) =>
      `${query} 검색 결과에 ${title} 행이 나오지 않습니다.${found ? ` ${found} 검색에는 나옵니다.` : ''}`,
    filteredOut: (option, title) => `${option} 필터를 고르면 바로 그 표시가 붙은 ${title} 행이 숨겨집니다.`,
    notRestored: (it, title) => `${it}의 조건을 지워도 ${title} 등 숨겨진 행이 돌아오지 않습니다.`,
    outOfOrder: (label, first, second) =>
      `${label} 정렬의 순서가 맞지 않습니다. ${first} 항목이 ${second} 항목보다 앞에 있습니다.`,
  },
});

export default {
  name: 'wrong-list',
  level: 'error',
  rank: 96,
  topic: 'entries',
  docs: {
    when: '[Remove or Edit takes another row](lists-and-forms.md#lists), a search or a filter misses a row that it shows, a sort by price, number or date is out of order, or clearing a filter does not bring the rows back',
    example: 'Remove uses the index in the filtered list',
    spares: 'fuzzy search; pinned rows; ties; a sort whose key is not shown',
  },
  async *investigate(exploration, lab) {
    const tools = toolsIn(exploration);
    const checks = tools.flatMap((tool) => checksOf(tool, tools));
    for await (const { what, trail, element, other, doubt } of runChecks(checks, exploration, lab)) {
      const label = what.kind === 'missed' && what.found ? words.withoutCapital : say.findings.before;
      const told = describe(what, nameElement(element ?? { role: 'page', name: '' }));
      const id = `${what.kind} ${element?.path.join()}`;
      yield proofOf(trail, { element }, { id, ...told, doubt, contrast: { trail: other, label } });
    }
  },
} satisfies Rule;

function checksOf(tool: Tool, tools: readonly Tool[]): Check<Fault<What>>[] {
  const alone = {
    search: checkSearch,
    filter: checkFilter,
    sort: checkSort,
    edit: checkRowAction,
    remove: checkRowAction,
  };
  if (tool.kind === 'tick' || tool.kind === 'change') return [];
  const check = alone[tool.kind];
  // An app may have two addresses for its first screen.
  const beside = tools.filter(
    (other) => pageOfTool(other) === pageOfTool(tool) || findUsable(viewOf(tool), other.control.key),
  );
  const first = (...kinds: Tool['kind'][]): Tool[] => beside.filter(({ kind }) => kinds.includes(kind)).slice(0, 1);
  const arrangers = check === checkRowAction ? [...first('search', 'filter'), ...first('sort')] : [];
  return [
    { tool, run: (run) => check(run, tool) },
    ...(tool.kind === 'remove' ? [{ tool, run: (run: Run) => checkFirstRowRemoval(run, tool) }] : []),
    ...(tool.kind === 'filter' ? [{ tool, run: (run: Run) => checkLabelledRows(run, tool) }] : []),
    ...arrangers.map((arranger): Check<Fault<What>> => ({
      tool: { ...tool, followsArranging: true },
      run: (run) => checkRowAction(run, tool, arranger),
    })),
  ];
}

function describe(what: What, it: Text): { message: Text; symptom: Symptom } {
  const quote = (text: string): string => `"${excerpt(text, 50)}"`;
  switch (what.kind) {
    case 'removed':
    case 'edited': {
      const [wanted, taken] = [quote(what.wanted.title), quote(what.taken.title)];
      const isRemoval = what.kind === 'removed';
      const message = words.wrongRow(wanted, it, isRemoval, taken);
      const { title } = what.taken;
      const stays = isHeldInFields(what.taken) ? { held: title } : { shown: [title] };
      return { message, symptom: { kind: 'texts', ...(isRemoval ? stays : { unheld: what.held }) } };
    }
    case 'missed': {
      const [title, query] = [quote(what.title), quote(what.query)];
      const message = words.searchMisses(query, title, what.found && quote(what.found));
      return { message, symptom: { kind: 'texts', shown: [what.title] } };
    }
    case 'filtered-out': {
      const message = words.filteredOut(quote(what.option), quote(what.title));
      return { message, symptom: { kind: 'texts', shown: [what.title] } };
    }
    case 'not-back': {
      const message = words.notRestored(it, quote(what.title));
      return { message, symptom: { kind: 'texts', shown: [what.title] } };
    }
    case 'disorder': {
      const [early, late] = what.cells;
      const [label, first, second] = [quote(what.label), quote(early.text), quote(late.text)];
      const message = words.outOfOrder(label, first, second);
      return { message, symptom: { kind: 'order', first: late.row.title, second: early.row.title } };
    }
  }
}
