// The cited code among the scripts that the browser loaded, and how much of it ran in a step.
import { parsedScript, type Scripts } from '../../gate/source/scripts.js';
import type { FunctionNode } from '../../gate/source/syntax.js';
import { escapeRegExp } from '../../gate/record/text.js';
import type { Step } from '../../gate/record/trail.js';
import { linesIn, patternOf } from '../citations.js';
import type { CitedLead } from '../lead.js';
import type { Cited } from './cited.js';

/** From a function around it, through one that uses it or that it names, to the quote itself. */
export const RAN = { no: 0, near: 1, linked: 2, inPart: 3, whole: 4 } as const;

const CONTEXT = 1500;
/** A quote that is this long and stands once is the cited one, even in a script that a build has changed. */
const TELLING_QUOTE = 25;

export class CitedCode {
  /** The text of the innermost function that holds or follows the quote, and its lines in the cited file. */
  readonly body: { text: string; lines: [number, number] } | undefined;
  private readonly around: FunctionNode[];
  private readonly opened: FunctionNode[];
  private readonly linked: FunctionNode[];

  private constructor(
    private readonly place: Place,
    lead: CitedLead,
    cited: Cited,
    scripts: Scripts,
  ) {
    const { script, start, end } = place;
    const source = scripts.get(script) ?? '';
    const { functions, named } = parsedScript(script, scripts);
    const holding = (at: number) => functions.filter((one) => one.start < at && at < one.end);
    const lineEnd = end + cited.span[1] - lead.span[1];
    this.around = holding(start);
    this.opened = functions.filter((one) => one.start >= start && one.start < lineEnd);

    const declared = /^(?:export )?(?:const|let|var) ([\w$]+)/.exec(cited.text.trim())?.[1];
    const uses = declared ? [...source.matchAll(new RegExp(`(?<![\\w$.])${escapeRegExp(declared)}\\b`, 'g'))] : [];
    const scope = this.around.at(-1) ?? { start: 0, end: source.length };
    // A function that is handed on as a listener, not one that is called.
    const handedOn = cited.text.match(/(?<![\w$.'"])[\w$]+(?=\s*([),;]|$))/gm) ?? [];
    this.linked = [
      ...uses
        .flatMap(({ index }) => holding(index).at(-1) ?? [])
        .filter((one) => one.start > scope.start && one.end < scope.end),
      ...handedOn.flatMap((name) => named.get(name) ?? []),
    ];
    const own = this.around.at(-1) ?? this.opened[0];
    const lineAt = (at: number): number => lead.line + linesIn(source.slice(0, at)) - linesIn(source.slice(0, start));
    this.body = own && { text: source.slice(own.start, own.end), lines: [lineAt(own.start), lineAt(own.end)] };
  }

  /** Undefined for what the browser did not load as a script: markup, a style sheet, a server's code. */
  static find(lead: CitedLead, cited: Cited, source: string, scripts: Scripts): CitedCode | undefined {
    const place = locate(lead, source, scripts);
    return place && parsedScript(place.script, scripts).tree && new CitedCode(place, lead, cited, scripts);
  }

  get isInFunction(): boolean {
    return this.around.length > 0;
  }

  get opensFunction(): boolean {
    return this.opened.length > 0;
  }

  ranIn(step: Step): number {
    const { script, start, end } = this.place;
    const ran = [...(step.ran ?? []), ...(step.ranLater ?? [])].filter((one) => one.script === script);
    // V8 starts a method at its name and acorn at its parameters, but they agree on the end.
    const runsOf = (node: FunctionNode | undefined) =>
      ran.filter((one) => (node ? one.end === node.end && !isWholeScript(one, node) : one.start === 0 && !one.name));
    const hasRun = (node: FunctionNode): boolean => runsOf(node).length > 0;
    if (this.opened.some(hasRun)) return RAN.whole;
    const edges = [start, end - 1].filter((at) =>
      runsOf(this.around.at(-1)).some(({ skipped }) => !skipped.some(([from, to]) => at >= from && at < to)),
    );
    if (edges.length > 0) return edges.length === 2 && !this.opensFunction ? RAN.whole : RAN.inPart;
    return this.linked.some(hasRun) ? RAN.linked : this.around.some(hasRun) ? RAN.near : RAN.no;
  }
}

/** A script that ends with a function ends where that does. */
function isWholeScript({ start, name }: { start: number; name: string }, node: FunctionNode): boolean {
  return start === 0 && !name && node.start > 0;
}

interface Place {
  script: string;
  start: number;
  end: number;
}

/** By the text around the quote, since an inline script has no file and a server may change line ends. */
function locate({ quote, span }: CitedLead, source: string, scripts: Scripts): Place | undefined {
  const before = (text: string, at: number) =>
    text
      .slice(Math.max(0, at - CONTEXT), at)
      .replace(/\s+/g, '')
      .slice(-CONTEXT / 4);
  const after = (text: string, at: number) =>
    text
      .slice(at, at + CONTEXT)
      .replace(/\s+/g, '')
      .slice(0, CONTEXT / 4);
  const [above, below] = [before(source, span[0]), after(source, span[1])];
  const places = [...scripts].flatMap(([script, text]) =>
    [...text.matchAll(patternOf(quote))].slice(0, 200).map(({ 0: match, index: start }) => {
      const [leading, trailing] = [before(text, start), after(text, start + match.length)];
      const fits = above.endsWith(leading) && below.startsWith(trailing);
      return { script, start, end: start + match.length, fit: fits ? 1 + leading.length + trailing.length : 0 };
    }),
  );
  const [best] = places.sort((a, b) => b.fit - a.fit);
  const isOnlyOne = places.length === 1 && quote.length >= TELLING_QUOTE && source.split(patternOf(quote)).length === 2;
  return best?.fit || isOnlyOne ? best : undefined;
}
