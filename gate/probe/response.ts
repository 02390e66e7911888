// What an action itself did to the screen. Time stands still at first, so a clock on the page cannot answer for it.
import { holds } from '../../page/tree.js';
import { hash } from '../record/text.js';
import type { Response } from '../record/view.js';
import { hasOtherTimerFired } from './clock.js';
import { drawingHash } from './drawing.js';
import { hears, listenersOf } from './listeners.js';
import { paintOf, refreshPaint } from './paint.js';
import type { Popup } from './popups.js';
import type { Scan, Seen } from './scan.js';

/** Hashes of a screen, split at the control that is used. */
interface Picture {
  whole: number;
  /** All but the control's own decoration. */
  around: number;
  /** The control and what is in it; and the control alone. */
  inside: number;
  self: number;
  /** What can be read outside the popup that the control is in. */
  beyond: number;
}

export class ResponseWatch {
  private readonly look: number;
  private readonly revision: number;
  private readonly state: string;
  private readonly isNative: boolean;
  private readonly popup?: Popup;
  private readonly before: Picture;
  private isShown = false;
  private hasFlashed = false;
  private isDecorated = false;
  private isEdited = false;

  /** Unless `isClose`, styles are not read, and a change of style alone is `unseen`. */
  constructor(
    scan: Scan,
    private readonly target: Element | undefined,
    private readonly isClose: boolean,
    popup: Popup | undefined,
  ) {
    if (popup && target && popup.element.role !== 'dialog' && holds(popup.element, target)) this.popup = popup;
    ({ look: this.look, revision: this.revision } = scan);
    this.state = stateOf(scan);
    this.isNative = target?.matches('[popovertarget], [commandfor], summary, label') ?? false;
    this.before = this.picture(scan);
  }

  /** Whether anything changed beside the control's own decoration. */
  get hasSpread(): boolean {
    return this.isShown;
  }

  /** Takes in the screen at one moment after the action. */
  see(scan: Scan): void {
    if (this.isShown || hasOtherTimerFired()) return;
    // Without a close look, only an edit tells an answer from what the mouse brought up on its way.
    if (!this.isClose && !this.isNative && scan.revision === this.revision && stateOf(scan) === this.state) return;
    const now = this.picture(scan);
    this.isEdited ||= scan.look !== this.look;
    if (now.whole === this.before.whole) return;
    this.isShown = now.around !== this.before.around;
    this.isDecorated = true;
    this.hasFlashed ||= now.self !== this.before.self;
  }

  /** A change within the control counts only if it lasts, and is no focus ring. */
  async conclude(scan: Scan, rescan: () => Promise<Scan>): Promise<Response> {
    const { target, before, popup } = this;
    const isClosed = popup && !scan.elements.some(({ element }) => element === popup.element);
    if (isClosed && this.picture(scan).beyond === before.beyond) return 'dismissed';
    if (this.isShown) return 'shown';
    if (!this.isDecorated || !target) return this.isEdited ? 'unseen' : 'none';
    if (this.picture(scan).inside === before.inside) return this.hasFlashed ? 'flash' : 'none';
    if (!hears(listenersOf(target), ['focus', 'focusin'])) return 'shown';
    (target as HTMLElement).blur();
    return this.picture(await rescan()).inside === before.inside ? 'none' : 'shown';
  }

  private picture({ elements }: Scan): Picture {
    const start = hash(location.href.replace(/#$/, '') + document.title, drawingHash());
    const picture = { whole: start, around: start, inside: 0, self: 0, beyond: start };
    const [within, inPopup] = [new Set<Seen | undefined>(), new Set<Seen | undefined>()];
    if (this.isClose) refreshPaint();
    for (const seen of elements) {
      const isInside = seen.element === this.target || within.has(seen.parent);
      if (isInside) within.add(seen);
      const { content } = seen;
      // A ripple that has run its course may stay in the markup, with no opacity or no size.
      const isGone = seen.faint || (isInside && seen.element.getBoundingClientRect().width === 0);
      const form = isGone ? 0 : seen.shape ^ (this.isClose ? paintOf(seen) : 0);
      picture.whole = mix(picture.whole, content ^ form);
      picture.around = mix(picture.around, isInside ? content : content ^ form);
      if (isInside) picture.inside = mix(picture.inside, form);
      if (seen.element === this.target) picture.self = form;
      if (seen.element === this.popup?.element || inPopup.has(seen.parent)) inPopup.add(seen);
      else picture.beyond = mix(picture.beyond, seen.element === this.popup?.opener ? hash(seen.text) : content);
    }
    return picture;
  }
}

/** What changes with no edit of the document. */
function stateOf({ elements }: Scan): string {
  return location.href + drawingHash() + elements.map(({ value }) => value).join('');
}

export function paintOfPage({ elements }: Scan): number {
  refreshPaint();
  return elements.reduce((all, seen) => {
    const isGone = seen.faint || (!seen.text && seen.element.getBoundingClientRect().width === 0);
    return isGone ? all : mix(all, seen.shape ^ paintOf(seen));
  }, 0);
}

function mix(all: number, one: number): number {
  return one === 0 ? all : (Math.imul(all, 0x01000193) + one) | 0;
}
