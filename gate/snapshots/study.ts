// Visits a screen until it holds still, and so learns what must be left out of its picture.
import { mask, type Secret } from '../../config/secrets.js';
import type { Box, Omissions, Part, Volatile } from '../record/still.js';
import { SCREENS } from '../record/trail.js';
import type { Site } from '../target/site.js';
import type { Camera, Route, Shot } from './camera.js';
import { areaOf, differenceOf, grown, holds, meets } from './pixels.js';
import { boxesOf, tellsThePresent, volatileBetween } from './volatile.js';

/** So many visits in a row must agree. A server may choose among only a few answers. */
const AGREEING = { folder: 2, url: 4 };
/** After so many visits, whatever still differs is noise. */
const LEARNING_VISITS = 8;
/** Each picture is taken this much later than the last, to catch what moves in real time at another point. */
const STAGGER_MS = 45;
const MOST_NOISE_BOXES = 200;

export interface Study {
  /** The last of the shots, with all that varies left out. */
  shot: Shot;
  shots: Shot[];
  volatile: Volatile[];
  /** Those of them that were not known before, and were seen to differ. */
  learnt: Volatile[];
  noise: Box[];
  isUnsteady: boolean;
}

export interface Studio {
  camera: Camera;
  site: Site;
  secrets: readonly Secret[];
}

/** Undefined if the screen was twice not reached. `first` is a shot that was taken already, with these omissions. */
export async function study(
  studio: Studio,
  route: Route,
  omissions: Omissions,
  first?: Shot,
): Promise<Study | undefined> {
  const needed = studio.site.folder ? AGREEING.folder : AGREEING.url;
  const [shots, learnt]: [Shot[], Volatile[]] = [[], []];
  let [{ volatile }, agreeing, misses] = [omissions, [] as Shot[], 0];
  while (agreeing.length < needed) {
    const shot =
      (shots.length === 0 && first) ||
      (await studio.camera.visit(route, { ...omissions, volatile }, agreeing.length * STAGGER_MS));
    if (!shot && ++misses > 1) return undefined;
    if (!shot) continue;
    shots.push(shot);
    const [earlier = shot] = agreeing;
    const isNew = (entry: Volatile): boolean => !volatile.includes(entry);
    const isLearning = shots.length <= LEARNING_VISITS && !earlier.png.equals(shot.png);
    const differing = isLearning ? volatileBetween(earlier.parts, shot.parts).filter(isNew) : [];
    const found = [...differing, ...unfitToKeep(shot.parts, studio).filter(isNew)];
    learnt.push(...differing);
    volatile = [...new Set([...volatile, ...found])];
    agreeing = found.length > 0 ? [] : [...agreeing, shot];
  }
  const shot = agreeing.at(-1) as Shot;
  const noise = noiseAmong(agreeing, shot);
  const absent = volatile.filter((entry) => entry.startsWith('presence'));
  const leftOut = [...noise, ...boxesOf(absent, shot.parts)].reduce((sum, box) => sum + areaOf(box), 0);
  const isUnsteady = leftOut > (SCREENS[route.device].width * shot.height) / 2;
  return { shot, shots, volatile, learnt, noise, isUnsteady };
}

/** A secret, the server's time, and the page's own address, whose port may be another next time. */
function unfitToKeep(parts: readonly Part[], { site, secrets }: Studio): Volatile[] {
  const [{ host, port }, now] = [new URL(site.url), Date.now()];
  const isUnfit = (text: string): boolean =>
    mask(text, secrets) !== text ||
    (port !== '' && text.includes(host)) ||
    (!site.folder && tellsThePresent(text, now));
  return parts.filter(({ text }) => text && isUnfit(text)).map(({ path }): Volatile => `text ${path}`);
}

/** Where a film or a picture differs in one corner, it may in any other. So the whole element is noise. */
function noiseAmong(shots: readonly Shot[], last: Shot): Box[] {
  const noise: Box[] = [];
  for (const { png } of shots) {
    const difference = differenceOf(png, last.png, noise);
    if (!difference) continue;
    const { tiles, bounds } = difference;
    const leaves = last.parts.filter(({ isLeaf, box }) => isLeaf && meets(box, bounds));
    // A tile reaches beyond its pixels, and may touch a neighbour that did not change.
    const touched = leaves.filter(({ box }) => tiles.some((tile) => meets(box, grown(tile, -3)))).map(({ box }) => box);
    const rest = tiles.filter((tile) => !touched.some((box) => holds(box, tile)));
    noise.push(...touched, ...(rest.length > MOST_NOISE_BOXES ? [bounds] : rest));
  }
  return noise;
}
