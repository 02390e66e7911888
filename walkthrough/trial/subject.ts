// Which of all the things that were done in the browser a lead is about.
import type { Scripts } from '../../gate/source/scripts.js';
import { escapeRegExp } from '../../gate/record/text.js';
import type { Step } from '../../gate/record/trail.js';
import type { CitedLead } from '../lead.js';
import { isFor, type Address, type Cited, type Tag } from './cited.js';
import { CitedCode, RAN } from './code.js';
import type { Use } from './uses.js';
import { complaintsIn, isAboutAnItem, namedIn, type Complaint } from './wording.js';

/** The control is the one that the cited markup writes, or the cited rule styles. */
const WRITTEN = RAN.whole + 1;
const CONTROL_TAGS = /^(button|a|input|select|textarea|summary)$/;

export class Subject {
  readonly code: CitedCode | undefined;
  readonly complaints: Complaint[];
  readonly addresses: Address[];
  /** The controls that it is about, as `Use.who`. */
  readonly controls: Set<string>;
  /** What singled them out: the citation alone, the lead's words too, its words alone, or only the persona's. */
  readonly by: 'citation' | 'both' | 'words' | 'persona';
  /** The uses that reached what it cites. */
  readonly reached: Use[];
  /** It cites code that draws things to click, says that a click on them fails, and none of them is a control. */
  readonly missesItems: boolean;
  /** False for code of the page that nothing ever ran. */
  readonly hasRun: boolean;

  constructor(
    readonly lead: CitedLead,
    readonly cited: Cited,
    source: string,
    { uses, scripts }: { uses: Use[]; scripts: Scripts },
  ) {
    this.code = CitedCode.find(lead, cited, source, scripts);
    this.complaints = complaintsIn(lead.what);
    const isPagesOwn = this.code !== undefined || /\.(html?|s?css|less|[jt]sx|vue|svelte)$/i.test(lead.file);
    this.addresses = cited.addresses.length > 0 || isPagesOwn ? cited.addresses : cited.route;
    this.hasRun =
      !this.code || uses.some((use) => this.ranIn(use) >= (this.code?.opensFunction ? RAN.whole : RAN.linked));

    const ties = new Map(uses.map((use) => [use, this.tieTo(use)]));
    const acts = uses.filter(({ who }) => who);
    const related = acts.filter((use) => ties.get(use));
    const items = isAboutAnItem(lead.what) ? acts.filter(({ step }) => this.draws(step)) : [];
    // "The note is lost" does not mean the field "Note", which the cited code only reads.
    const nameable = related.filter((use) => !use.step.control?.field || (ties.get(use) ?? 0) > RAN.linked);
    const named = [...items, ...namedIn(lead.what, nameable, labelOf)];
    const closest = related.reduce((most, use) => Math.max(most, ties.get(use) ?? 0), 0);
    const isSharedWithLoad = closest < WRITTEN && uses.some((use) => !use.who && this.isPartOfLoading(use, closest));
    // Markup of a control that never showed: whatever else the lead names only lies on the way there.
    const isUnreached = related.length === 0 && cited.tags.some(({ name }) => CONTROL_TAGS.test(name));
    const pressed = isUnreached ? [] : acts.filter(({ step }) => !step.control?.field);
    const choices: [Subject['by'], Use[]][] = [
      ['both', named],
      ['words', closest <= RAN.near || isSharedWithLoad ? namedIn(lead.what, pressed, labelOf) : []],
      ['citation', related.filter((use) => ties.get(use) === closest)],
      ['persona', namedIn(lead.actions.join('\n'), pressed, labelOf)],
    ];
    const [by = 'persona', chosen = []] = choices.find(([, some]) => some.length > 0) ?? [];
    this.by = by;
    this.controls = new Set(chosen.map(({ who }) => who));
    const isReached = (use: Use): boolean =>
      (ties.get(use) ?? 0) >= (this.hasRun ? RAN.linked : WRITTEN) ||
      items.includes(use) ||
      (by === 'words' && this.hasRun && this.addresses.length === 0);
    this.reached = acts.filter((use) => this.controls.has(use.who) && isReached(use));
    this.missesItems =
      isAboutAnItem(lead.what) && items.length === 0 && /createElement|innerHTML|<li/.test(this.code?.body?.text ?? '');
  }

  ranIn({ steps, who }: Pick<Use, 'steps' | 'who'>): number {
    // A reload runs the page's set-up again, which is none of the control's doing.
    const own = steps.filter(({ action }) => !who || action.kind !== 'reload');
    return Math.max(RAN.no, ...own.map((step) => this.code?.ranIn(step) ?? RAN.no));
  }

  private tieTo(use: Use): number {
    const { step, steps } = use;
    const { tags, styles, selectors } = this.cited;
    if (tags.some((tag) => writes(tag, step)) || styles.some((rule) => selects(rule, step))) return WRITTEN;
    const isNamed = tags.length + styles.length === 0 && selectors.some((selector) => selects(selector, step));
    const isAsked = steps.some(({ requests }) => requests.some((request) => isFor(request, this.addresses)));
    const ran = this.ranIn(use);
    // Code in the browser has asked for an address only if it ran.
    return Math.max(ran, isNamed || (isAsked && (!this.code?.body || ran)) ? RAN.linked : RAN.no);
  }

  /** Such as a `render()` that every action calls. A line that only adds a listener runs at the start too. */
  private isPartOfLoading(load: Use, closest: number): boolean {
    return closest > RAN.linked && this.ranIn(load) >= closest && this.code?.isInFunction === true;
  }

  /** The cited function makes this control. */
  private draws({ element, control }: Step): boolean {
    const body = this.hasRun ? this.code?.body?.text : undefined;
    const [, tag, name] = /(\w+)\.([\w-]*) \S*$/.exec(control?.family ?? '') ?? [];
    if (!body || !element || !tag) return false;
    return new RegExp(name ? `["'\`\\s]${escapeRegExp(name)}["'\`\\s]` : `<${tag}\\b|\\(["']${tag}["']\\)`).test(body);
  }
}

const labelOf = ({ step }: Use): string => step.control?.name ?? '';

function writes({ name, id, label, classes }: Tag, step: Step): boolean {
  if (id) return selects(`#${id}`, step);
  if (label && step.control) return step.control.name === label && step.control.family.includes(`>${name}.`);
  return classes[0] !== undefined && selects(`.${classes[0]}`, step);
}

/** By the last id or class in the selector, which is all that a step records of its element. */
function selects(selector: string, { element, control }: Step): boolean {
  const mark = /([#.][\w-]+)(?:[:[]\S*)?$/.exec(selector)?.[1];
  if (!mark || !control) return false;
  const own = `${element?.path.at(-1)?.split(' ').at(-1)} ${control.family.replace(/.*>/, '')}`;
  return hasMark(own, mark);
}

export function hasMark(text: string, mark: string): boolean {
  return new RegExp(`${escapeRegExp(mark)}(?![\\w-])`).test(text);
}
