// Saves something, reloads, and goes looking for it, as a user who comes back would.
import { targetFor, WAIT_FOR_SAVE } from '../record/action.js';
import { claimsIn } from '../record/claims.js';
import { markersIn } from '../record/markers.js';
import { saveBefore } from '../record/saves.js';
import { notesOf, routeOf, type Screen, type Step, type Trail } from '../record/trail.js';
import { isUsable } from '../record/view.js';
import type { Walker } from './walker.js';

const MOST_ERRANDS = 3;
const MOST_LOOKS = 14;
const OPENS = /load|open|history|saved|list|continue|resume|restore|library|gallery|my |불러|기록|목록|이어/i;
const DESTROYS = /delete|remove|clear|reset|wipe|erase|new\b|save|add|^[×✕✖x]$|🗑|삭제|초기화|저장|추가/iu;

interface SavingStep {
  trail: Trail;
  index: number;
  /** What it stored, or what it claimed. */
  sort: string;
  weight: number;
}

export class SaveErrand {
  private readonly done = new Set<string>();

  async run(walker: Walker, screen: Screen): Promise<void> {
    const saves = walker.trails.filter((trail) => trail.screen === screen).flatMap(savesIn);
    for (const { trail, index, sort } of saves.sort((a, b) => b.weight - a.weight || a.index - b.index)) {
      if (this.done.has(sort) || this.done.size >= MOST_ERRANDS) continue;
      this.done.add(sort);
      await walker.restart(screen, trail.seed, routeOf(trail.steps.slice(0, index + 1)));
      await walker.act(WAIT_FOR_SAVE);
      await walker.act({ kind: 'reload' });
      await lookAround(walker);
    }
  }
}

function savesIn(trail: Trail): SavingStep[] {
  return trail.steps.flatMap((step, index): SavingStep[] => {
    if (step.loaded) return [];
    const stores = notesOf([step], 'store').filter(({ value, same }) => value !== null && !same);
    const holdsTyped = stores.some(({ value }) => markersIn(value ?? '').length > 0);
    const isClaimed = claimsIn(step).some(({ deed }) => deed === 'save');
    if (stores.length === 0 && !isClaimed) return [];
    const sort = `${stores.map(({ key }) => key.replace(/\d+/g, '')).join()} ${isClaimed} ${holdsTyped}`;
    return [{ trail, index, sort, weight: Number(isClaimed) + Number(holdsTyped) }];
  });
}

/** Tries what may lead to the saved thing, until all that was stored is read and all typed text shows again. */
async function lookAround(walker: Walker): Promise<void> {
  const { driver } = walker;
  const { trail } = driver;
  const reload = trail.steps.length - 1;
  const tried = new Set<string>();
  for (let looks = 0; looks < MOST_LOOKS && !driver.stranded && isMissing(trail.steps, reload); looks++) {
    const doors = driver.view.controls
      .filter(isUsable)
      .filter(({ kind, key }) => /button|link|box/.test(kind) && !tried.has(key))
      .filter(({ name }) => OPENS.test(name) || !DESTROYS.test(name));
    const door = doors.find(({ name }) => OPENS.test(name)) ?? doors[0];
    if (!door) {
      trail.searchedAll = true;
      return;
    }
    tried.add(door.key);
    await walker.act({ kind: 'click', target: targetFor(door) });
  }
}

function isMissing(steps: readonly Step[], reload: number): boolean {
  const save = saveBefore(steps, reload);
  return save !== undefined && save.unread.length + save.unseen.length + save.vanished.length > 0;
}
