// Answers questions about how a screen looks, by resizing the window and by taking pictures.
import { PNG } from 'pngjs';
import type { Display } from '../record/display.js';
import { EVERYWHERE, grown, heightOf, intersection, widthOf, type Rect } from '../record/rect.js';
import { LOST, type Answer, type Flaw, type Pixels, type Question, type Restyling } from '../record/sight.js';
import { contrastOfInk, drawFrame, inkOf, shareHidden, shareMixed, type Ink } from './ink.js';
import { parkMouse } from './input.js';
import { screenshotOf, type Clip } from './screenshot.js';
import { setDisplay, type Tab } from './tab.js';

/** Letters reach a little beyond the middle of their line. */
const MARGIN = 3;
/** So much of a box is taken in around a flaw. */
const AROUND = 200;

export function answer<Asked extends Question>(tab: Tab, question: Asked): Promise<Answer<Asked>>;
export async function answer(tab: Tab, question: Question): Promise<Answer> {
  if (question.ask === 'queries') return tab.probe.call('queries');
  const hasChanged = await setDisplay(tab, question.display);
  if (question.ask === 'whereabouts') return tab.probe.call('whereabouts', question.place);
  const flaws = await tab.probe.call('flaws', hasChanged);
  if (question.ask === 'flaws') return flaws;
  if (question.ask === 'cutOff') return (await tab.probe.call('legibility'))?.cutOff;
  const flaw = flaws.find(({ id }) => id === question.id);
  return flaw && pixelsOf(tab, flaw);
}

/** The page's scripts hear nothing of what `work` does to the window, which is `own` again afterwards. */
export async function unnoticed(tab: Tab, own: Display, work: () => Promise<void>): Promise<void> {
  await tab.probe.call('mute');
  await work();
  await setDisplay(tab, own);
  await tab.probe.call('unmute');
}

/** The screen, scrolled to a flaw, with a frame around that. */
export async function markedPicture(tab: Tab, id: string): Promise<Buffer | undefined> {
  await parkMouse(tab);
  await tab.probe.call('flaws', false);
  await tab.probe.call('dim', false);
  const place = await tab.probe.call('scrollToFlaw', id);
  if (!place) return undefined;
  const picture = await capture(tab);
  drawFrame(picture, grown(place.spot, 14));
  return PNG.sync.write(picture);
}

async function pixelsOf(tab: Tab, { id, kind, share }: Flaw): Promise<Pixels | undefined> {
  const place = await tab.probe.call('scrollToFlaw', id);
  const screen = tab.display;
  if (!place || !screen) return undefined;
  const { spot, edge, corner } = place;
  const clipOf = (area: Rect | undefined): Clip => {
    const shown = intersection(area, { left: 0, top: 0, right: screen.width, bottom: screen.height }) ?? spot;
    const [width, height] = [Math.ceil(widthOf(shown)), Math.ceil(heightOf(shown))];
    return { x: Math.round(shown.left + corner[0]), y: Math.round(shown.top + corner[1]), width, height, scale: 1 };
  };
  const picture = async (how: Restyling, area = kind === 'covered' ? spot : grown(spot, 0, MARGIN)): Promise<PNG> => {
    await tab.probe.call('restyle', id, how);
    return capture(tab, clipOf(area));
  };
  const pixels = (ink: Ink, more: Partial<Pixels> = {}): Pixels => ({ ...contrastOfInk(ink), harmed: 0, ...more });

  const wasDimmed = await tab.probe.call('dim', false);
  try {
    if (kind === 'collision' || kind === 'covered') {
      const neither = await picture({ subject: 'hidden', other: 'hidden' });
      const alone = inkOf(await picture({ other: 'hidden' }), neither);
      const other = await picture({ subject: 'hidden' });
      if (kind === 'covered') return pixels(alone, { harmed: shareHidden(alone, inkOf(await picture({}), other)) });
      const others = inkOf(other, neither);
      return pixels(alone, { otherContrast: contrastOfInk(others).contrast, harmed: shareMixed(alone, others) });
    }
    // Of what lies wholly outside its box there is nothing to see, so it is the box that must show.
    if (kind === 'cut' && share > LOST) {
      const box = intersection(edge ?? EVERYWHERE, grown(spot, Infinity, AROUND)) ?? spot;
      return pixels(inkOf(await picture({}, box), await picture({ subject: 'hidden' }, box)));
    }
    const without = await picture({ subject: 'hidden' });
    const ink = inkOf(await picture({}), without);
    if (kind === 'faint') {
      // A text that draws nothing may have the colour of its background, or may not be drawn at all.
      const isWhole = new Set(ink.map(({ x }) => x)).size > without.width / 2;
      const letters = isWhole ? ink : inkOf(await picture({ subject: 'loud' }), without);
      return { ...contrastOfInk(ink, letters), harmed: 0 };
    }
    if (kind !== 'spill' && kind !== 'intrusion') return pixels(ink);
    const box = intersection(edge && grown(edge, MARGIN), grown(spot, AROUND)) ?? spot;
    const frame = inkOf(await picture({}, box), await picture({ other: 'hidden' }, box));
    return pixels(ink, { otherContrast: contrastOfInk(frame).contrast });
  } finally {
    await tab.probe.call('putBack');
    await tab.probe.call('dim', wasDimmed);
  }
}

async function capture(tab: Tab, clip?: Clip): Promise<PNG> {
  return PNG.sync.read(await screenshotOf(tab, clip));
}
