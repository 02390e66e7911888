// What any list must keep to: the right row, a search that finds, a sort that orders, a filter that lets go.
import { withParticle, type Text } from '../../language/text.js';
import { runChecks, type Check } from '../experiment/lists/bench.js';
import type { Fault } from '../experiment/fault.js';
import { checkFilter, checkSearch, type Narrowing } from '../experiment/lists/narrowing.js';
import { checkSort, type Disorder } from '../experiment/lists/order.js';
import { checkRowAction, type WrongRow } from '../experiment/lists/row-actions.js';
import { pageOfTool, toolsIn, type Tool } from '../experiment/lists/tools.js';
import { nameElement } from '../record/describe.js';
import { excerpt } from '../record/text.js';
import { BEFORE, proofOf } from './shared/proof.js';
import type { Rule, Symptom } from './shared/rule.js';

type What = Narrowing | Disorder | WrongRow;

export default {
  name: 'wrong-list',
  level: 'error',
  rank: 96,
  docs: {
    when: '[Remove or Edit takes another row](lists-and-forms.md#lists), a search misses a row that it shows, a sort by price, number or date is out of order, or clearing a filter does not bring the rows back',
    example: 'Remove uses the index in the filtered list',
    spares: 'fuzzy search; pinned rows; ties; a sort whose key is not shown',
  },
  async *investigate(exploration, lab) {
    const tools = toolsIn(exploration);
    const checks = tools.flatMap((tool) => checksOf(tool, tools));
    for await (const { what, trail, element, other, doubt } of runChecks(checks, exploration, lab)) {
      const label =
        what.kind === 'missed' && what.found ? { en: 'Without the capital', ko: '대문자 없이 검색' } : BEFORE;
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
  const beside = tools.filter((other) => pageOfTool(other) === pageOfTool(tool));
  const first = (...kinds: Tool['kind'][]): Tool[] => beside.filter(({ kind }) => kinds.includes(kind)).slice(0, 1);
  const arrangers = check === checkRowAction ? [...first('search', 'filter'), ...first('sort')] : [];
  return [
    { tool, run: (run) => check(run, tool) },
    ...arrangers.map((arranger): Check<Fault<What>> => ({
      tool,
      run: (run) => checkRowAction(run, tool, arranger),
    })),
  ];
}

function describe(what: What, it: Text): { message: Text; symptom: Symptom } {
  const quote = (text: string): string => `"${excerpt(text, 50)}"`;
  switch (what.kind) {
    case 'removed':
    case 'edited': {
      const [wanted, taken] = [quote(what.wanted), quote(what.taken)];
      const isRemoval = what.kind === 'removed';
      const message = {
        en: `In the row of ${wanted}, ${it.en} ${isRemoval ? 'removes' : 'edits'} another row: ${taken}.`,
        ko: `${wanted} 행에서 ${withParticle(it.ko, 'object')} 누르면 다른 행인 ${taken} 항목이 ${isRemoval ? '삭제' : '수정'}됩니다.`,
      };
      return {
        message,
        symptom: isRemoval ? { kind: 'texts', shown: [what.taken] } : { kind: 'texts', unheld: what.taken },
      };
    }
    case 'missed': {
      const [title, query] = [quote(what.title), quote(what.query)];
      const message = {
        en: `A search for ${query} misses the row ${title}${what.found ? `, which ${quote(what.found)} finds` : ''}.`,
        ko: `${query} 검색 결과에 ${title} 행이 나오지 않습니다.${what.found ? ` ${quote(what.found)} 검색에는 나옵니다.` : ''}`,
      };
      return { message, symptom: { kind: 'texts', shown: [what.title] } };
    }
    case 'not-back': {
      const message = {
        en: `Clearing ${it.en} does not bring back the rows that it hid, such as ${quote(what.title)}.`,
        ko: `${it.ko}의 조건을 지워도 ${quote(what.title)} 등 숨겨진 행이 돌아오지 않습니다.`,
      };
      return { message, symptom: { kind: 'texts', shown: [what.title] } };
    }
    case 'disorder': {
      const [early, late] = what.cells;
      const [label, first, second] = [quote(what.label), quote(early.text), quote(late.text)];
      const message = {
        en: `Sorted by ${label}, the list is out of order: ${first} comes before ${second}.`,
        ko: `${label} 정렬의 순서가 맞지 않습니다. ${first} 항목이 ${second} 항목보다 앞에 있습니다.`,
      };
      return { message, symptom: { kind: 'order', first: late.row.title, second: early.row.title } };
    }
  }
}
