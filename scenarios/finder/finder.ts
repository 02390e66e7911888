// Finds what one step names, cheapest way first, and steps in where the step is about to fail.
import { setTimeout as sleep } from 'node:timers/promises';
import { TranslatedError } from '../../config/errors.js';
import { say } from '../../language/say.js';
import { distinct, joined, type Text } from '../../language/text.js';
import type { Driver } from '../driver/driver.js';
import { describeHeal, type Heal } from '../heals.js';
import type { Candidate } from '../inspector/candidates.js';
import type { Surroundings } from '../inspector/inspector.js';
import { isOnlyRead, type Kind } from '../inspector/roles.js';
import type { Named } from '../steps/command.js';
import { candidatesOn } from './candidates.js';
import { obstacleOn } from './dismiss.js';
import { look, type Covering, type Sighted, type Sighting } from './look.js';
import { isSameName } from '../inspector/names.js';
import { clearWinner, isSimilar, rank, type Ranked } from './similar.js';
import { describeRanked, describeState } from './wording.js';

const POLL_MS = 60;
/** A spinner or a closing animation goes by itself. */
const GRACE_MS = 250;
const AFTER_DISMISSAL_MS = 400;
const HOVER_MS = 1000;
const MOST_DISMISSALS = 8;
const SHORT_LIST = 8;

export interface Question {
  step: string;
  wanted: string;
  /** The agent is not shown one that has a veto. */
  candidates: (Candidate & { veto?: Text })[];
}
export type Choice = { index: number; by: 'agent' | 'person' } | undefined;

export interface Search {
  driver: Driver;
  step: string;
  /** A Then step: it may clear what is in the way, and takes nothing but the exact name. */
  isOutcome: boolean;
  hasActed: boolean;
  timeoutMs: number;
  frozen: boolean;
  /** The heals on record for this step, on any screen. */
  known: Heal[];
  screen(): Promise<string>;
  /** What stood beside the element of this name on this screen, if a passing run has used it. */
  neighbours(name: string): Promise<string[] | undefined>;
  /** Hears what stands beside an element that was found by its own name. */
  onSurroundings?(name: string, surroundings: Surroundings): void;
  ask?(question: Question): Promise<Choice>;
  onHeal(heal: Heal, isNew: boolean): void;
}

/** What a step names is not there, or is there and cannot be used. */
export class ElementFault extends TranslatedError {
  constructor(
    message: Text,
    readonly isMissing: boolean,
  ) {
    super(message);
  }
}

export class Finder {
  private deadline = 0;
  private coveredSince?: number;
  private readonly tried = new Set<string>();
  private readonly retried = new Set<string>();
  /** What was seen on the way, for the message if the step fails. */
  private readonly notes: Text[] = [];

  constructor(private readonly search: Search) {
    this.allow(search.timeoutMs);
  }

  async find(wanted: Named, kind: Kind): Promise<Sighted> {
    const mayReplace = !this.search.isOutcome && !isOnlyRead(kind);
    const lookOnce = async () => {
      const exact = await this.look(wanted, kind, mayReplace && this.search.onSurroundings !== undefined);
      return (mayReplace && isMissing(exact) && (await this.recall(wanted, kind))) || exact;
    };
    let seen = await this.waitFor(lookOnce);
    const mayBeInDialog = async () => mayReplace && (await this.rankCandidates(wanted, kind)).some(isSimilar);
    if (isMissing(seen) && (await this.clearDialog(mayBeInDialog))) seen = await this.waitFor(lookOnce);
    if (seen.state === 'ready') {
      if (seen.surroundings) this.search.onSurroundings?.(wanted.name, seen.surroundings);
      return seen;
    }
    if (!isMissing(seen)) throw new ElementFault(this.withNotes(describeState(wanted.name, seen)), false);

    const ranked = await this.rankCandidates(wanted, kind);
    if (seen.state === 'text' && !ranked.some(({ score, veto }) => score > 0 && veto !== say.steps.vetoes.neighbour))
      return seen;
    const replaced = mayReplace && (await this.replace(wanted, kind, ranked, seen.state === 'many'));
    if (replaced) return replaced;
    const listed = joined(ranked.slice(0, SHORT_LIST).map(describeRanked), '; ');
    await this.noteScrolling();
    const message = this.withNotes(
      describeState(wanted.name, seen, wanted.area),
      ranked.length > 0 ? say.steps.candidates(listed) : say.steps.noneOfThatKind,
    );
    throw new ElementFault(message, true);
  }

  /** Looks again and again until it is ready or the time is up, and meanwhile clears what covers it. */
  async waitFor<Seen extends { state: string; covering?: Covering }>(lookOnce: () => Promise<Seen>): Promise<Seen> {
    for (;;) {
      const isLast = performance.now() >= this.deadline;
      const seen = await lookOnce();
      if (seen.state === 'ready') return seen;
      this.coveredSince = seen.state === 'covered' ? (this.coveredSince ?? performance.now()) : undefined;
      const isStuck = this.coveredSince !== undefined && (isLast || performance.now() - this.coveredSince > GRACE_MS);
      if (isStuck && seen.covering && (await this.dismiss(seen.covering, isLast))) continue;
      if (isLast) return seen;
      await sleep(POLL_MS);
    }
  }

  /** Waits for a fact, with no help from the finder. */
  async until(holds: () => Promise<boolean> | boolean, complaint: () => Text): Promise<void> {
    const { state } = await this.waitFor(async () => ({ state: (await holds()) ? 'ready' : 'unmet' }));
    if (state !== 'ready') throw this.failure(complaint());
  }

  /**
   * A dialog that came up unasked may hide the page altogether. One that an action opened is the app's answer, and
   * stays, unless nothing beneath it can be read and the step is not about the dialog itself.
   */
  async clearDialog(mayBeInDialog = () => Promise.resolve(false)): Promise<boolean> {
    const { hasActed, driver } = this.search;
    const hidesScreen = async () => (await driver.view.ask('screen'))?.isPartial && !(await mayBeInDialog());
    let hasCleared = false;
    while ((!hasActed || (await hidesScreen())) && (await this.dismiss(undefined, true))) hasCleared = true;
    return hasCleared;
  }

  /** An app's tree holds only what is on the screen. */
  async noteScrolling(): Promise<void> {
    if ((await this.search.driver.view.ask('screen'))?.canScroll) this.notes.push(say.steps.scrollFurther);
  }

  failure(...sentences: Text[]): Error {
    return new TranslatedError(this.withNotes(...sentences));
  }

  private withNotes(...sentences: Text[]): Text {
    return joined([...sentences, ...distinct(this.notes)]);
  }

  private async look({ name, area }: Named, kind: Kind, withSurroundings = false): Promise<Sighting> {
    const { driver, hasActed } = this.search;
    const seen = await look(driver.view, { name, kind, area, hasActed }, withSurroundings);
    if (seen.state === 'faded')
      await seen.view
        .control(seen.ref)
        .hover(HOVER_MS)
        .catch(() => undefined);
    return seen;
  }

  private async remembered(): Promise<Heal[]> {
    if (this.search.known.length === 0) return [];
    const screen = await this.search.screen();
    return this.search.known.filter((heal) => heal.screen === screen).reverse();
  }

  private async recall(wanted: Named, kind: Kind): Promise<Sighting | undefined> {
    for (const heal of await this.remembered()) {
      if (heal.how === 'dismissed' || heal.from !== wanted.name) continue;
      if ((await this.search.neighbours(wanted.name))?.some((name) => isSameName(name, heal.to))) continue;
      const seen = await this.look({ name: heal.to, area: heal.area }, kind);
      if (seen.state === 'ready' && (await this.isOutranked(heal, wanted, kind))) continue;
      if (seen.state === 'ready') this.search.onHeal(heal, false);
      if (!isMissing(seen)) return seen;
    }
    return undefined;
  }

  /** Similar text comes before memory: a choice that was made for want of it gives way once it is there. */
  private async isOutranked({ how, to }: Heal, wanted: Named, kind: Kind): Promise<boolean> {
    const similar = how !== 'similar' && !this.search.frozen && clearWinner(await this.rankCandidates(wanted, kind));
    return Boolean(similar && similar.name !== to);
  }

  private async rankCandidates({ name, area }: Named, kind: Kind): Promise<Ranked<Candidate>[]> {
    const { candidates, subject } = await candidatesOn(this.search.driver.view, kind);
    const neighbours = await this.search.neighbours(name);
    if (area === undefined) return rank(name, candidates, subject, neighbours);
    const byName = new Map(candidates.map((candidate) => [candidate.name, { ...candidate, area }]));
    const inArea: Ranked<Candidate>[] = [];
    for (const ranked of rank(name, [...byName.values()], subject, neighbours).slice(0, 3 * SHORT_LIST))
      if ((await this.look(ranked.item, kind)).state !== 'none') inArea.push(ranked);
    return inArea;
  }

  private async replace(
    wanted: Named,
    kind: Kind,
    ranked: Ranked<Candidate>[],
    isAmbiguous: boolean,
  ): Promise<Sighted | undefined> {
    const { step, frozen, hasActed } = this.search;
    const similar = isAmbiguous ? undefined : clearWinner(ranked);
    const candidates = ranked.slice(0, SHORT_LIST).map(({ item, veto }) => ({ ...item, veto }));
    const mayAsk = !similar && !frozen && candidates.length > 0;
    const choice = mayAsk ? await this.search.ask?.({ step, wanted: wanted.name, candidates }) : undefined;
    const chosen = similar ?? (choice && candidates[choice.index]);
    if (!chosen) return undefined;

    const how = choice?.by ?? 'similar';
    const heal = {
      screen: await this.search.screen(),
      step,
      how,
      from: wanted.name,
      to: chosen.name,
      area: chosen.area,
    } as const;
    if (frozen) return void this.notes.push(say.steps.healRefused(say.steps.noNewHeal, describeHeal(heal)));
    this.allow(AFTER_DISMISSAL_MS);
    const seen = await this.waitFor(() => this.look(chosen, kind));
    if (seen.state !== 'ready') return void this.notes.push(describeState(chosen.name, seen));
    if (seen.isInPopup && !hasActed && how !== 'person')
      return void this.notes.push(say.steps.inUnaskedPopup(chosen.name));
    this.search.onHeal(heal, true);
    return seen;
  }

  /** Tries the next harmless way to close what is on top. False if none is left. */
  private async dismiss(covering: Covering | undefined, isLast: boolean): Promise<boolean> {
    const obstacle = await obstacleOn(this.search.driver, covering);
    if (!obstacle) return false;
    const { says } = obstacle;
    if (says) this.notes.push(say.steps.onTop(says));
    const known = (await this.remembered()).filter(({ how }) => how === 'dismissed').map(({ to }) => to);
    const untried = obstacle.ways.filter(({ name }) => !this.tried.has(`${says} ${name}`));
    const fresh = this.search.frozen ? undefined : untried.find(({ isLate }) => isLast || !isLate);
    const way = untried.find(({ name }) => known.includes(name)) ?? fresh;
    if (!way && isLast && untried.length > 0) this.notes.push(say.steps.notDismissed(say.steps.noNewHeal));
    if (!way || this.tried.size >= MOST_DISMISSALS) return false;

    const key = `${says} ${way.name}`;
    this.tried.add(key);
    const heal = {
      screen: await this.search.screen(),
      step: this.search.step,
      how: 'dismissed',
      from: says,
      to: way.name,
    } as const;
    if (await way.take()) this.search.onHeal(heal, !known.includes(way.name));
    else if (way.mayRetry && !this.retried.has(key)) {
      this.retried.add(key);
      this.tried.delete(key);
    }
    this.allow(AFTER_DISMISSAL_MS);
    return true;
  }

  private allow(ms: number): void {
    this.deadline = Math.max(this.deadline, performance.now() + ms);
  }
}

function isMissing({ state }: Sighting): boolean {
  return state === 'none' || state === 'text' || state === 'many';
}
