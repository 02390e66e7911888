// What a page shows and does, as the probe within it reports that.
import type { Reason } from '../../page/restraint.js';

/** What the gate does to a page's requests, storage or clipboard during one action. */
export type Sabotage = 'request-fails' | 'request-works' | 'request-lags' | 'store-fails' | 'copy-fails';

/** A place within an element, as shares of its width and height. */
export type Spot = readonly [number, number];

export interface ElementRef {
  /** CSS selectors from the top document inwards, one for each frame. Each may cross shadow roots at a space. */
  path: string[];
  role: string;
  name: string;
  /** For a thing with neither name nor id, the text nearest to it. */
  beside?: string;
  /** The selectors of the `ignore` setting that it lies within. */
  within: string[];
}

export type ControlKind = 'button' | 'link' | 'toggle' | 'text' | 'choice' | 'slider' | 'surface' | 'box';

/** Who hears a press on a control: nobody, only listeners on the whole page, one on an ancestor, or one of its own. */
export type Wiring = 'none' | 'ambient' | 'delegated' | 'own';

export type Gesture =
  'double-click' | 'right-click' | 'hover' | 'hold' | 'drag' | 'carry' | 'drop' | 'wheel' | 'keys' | 'own-keys';

/** The types of field that take keys. The others are set through a picker. */
export const TYPED = /^(text|search|url|tel|email|password|number|textarea|editable)$/;

export interface Field {
  /** The input's type, or `textarea`, `select` or `editable`. */
  type: string;
  /** Its id, name, label and placeholder, from which a fitting value is guessed. */
  hint: string;
  /** The label that stands before it, whether or not the markup ties the two. */
  caption: string;
  value: string;
  /** Its markup says that it must be filled in. */
  required?: true;
  /** The browser holds it to its type, `min` and `required` when its form is submitted. */
  validated?: true;
  placeholder?: string;
  min?: string;
  max?: string;
  step?: string;
  pattern?: string;
  maxLength?: number;
  options?: string[];
  /** For a slider, the number in the element beside it that is there to show its value. */
  readout?: string;
}

/** Enough to find a control again on a fresh page. */
export interface Target {
  /** Equal for controls that look the same and are wired the same. */
  key: string;
  /** Equal for controls of one sort, such as the cells of a board. */
  family: string;
  /** Its position among its family. */
  place: number;
  role: string;
  name: string;
}

export interface Control extends Target {
  /** Its id in the markup, which outlasts an edit of the page's code. */
  id?: string;
  kind: ControlKind;
  /** For a button with no name, what its icon is called, such as `trash`. */
  icon?: string;
  /** Equal for controls of which one stands for all: the rows of a list, or links to one route. */
  sort: string;
  wiring: Wiring;
  gestures: Gesture[];
  disabled?: true;
  /** It is disabled, and shows that work is under way. */
  busy?: true;
  /** Something that the user can see lies over it, or it is outside an open popup. */
  covered?: true;
  /** Something that the user cannot see seems to lie over it. */
  obstructed?: true;
  /** The browser itself acts on a click: a link, a summary, a form's button. */
  native?: true;
  /** Marked as the open tab or the current choice. */
  chosen?: true;
  /** It opens a list or a calendar of the page's own making. */
  picker?: 'empty' | 'filled' | 'open';
  /** It had a listener, which the page took away. */
  retired?: true;
  /** It had no listener when it was first seen, and has one now. */
  wiredLate?: true;
  /** A list, a slider or a radio button whose value the page read only as it opened, or a checkbox not read since. */
  unread?: true;
  /** It submits a form that nothing listens to and that has nothing to send. */
  idleForm?: true;
  /** Numbers its form among the forms in view. */
  form?: number;
  /** It is greyed out, lies in a preview or has a tooltip: it may be there only to be looked at. */
  exhibit?: true;
  /** It says that it is collapsed, so it can always be opened. */
  collapsed?: true;
  /** It bears the small arrow of a heading that unfolds. */
  chevron?: true;
  /** It says that it is not pressed, so something should release it again once it is. */
  released?: true;
  /** It has `pointer-events: none`. */
  fallsThrough?: true;
  /** The settings allow it, whatever it sends. */
  allowed?: true;
  /** React hands it its events. */
  managed?: true;
  /** The mouse turns into a hand over it. */
  pointer?: true;
  /** Equal for controls with the same classes on and around them. */
  dress?: number;
  field?: Field;
}

export interface Overflow {
  contentWidth: number;
  viewportWidth: number;
  widest?: ElementRef;
  text: string;
}

/** Only a unit may touch NaN, as in NaNkm. Among other letters it may be part of a name or of random text. */
export const BROKEN_WORD =
  /(?<![A-Za-z_])NaN(?=(?:NaN|[kcm]?[mg]|m?[slL]|px|min|sec|hrs?|k?cal|lbs?|[KMG]?B|[dhxKM]|th)?(?![A-Za-z_]))|undefined|\[object [A-Z]\w*\]/;

/** A clipboard that holds only this was given a slip, not a text. */
export const NOT_A_COPY = /^(undefined|\[object \w+\])$/;

export interface BrokenText {
  word: string;
  text: string;
  element: ElementRef;
}

/** Something that a canvas has drawn. */
export interface Mark {
  at: Spot;
  text?: string;
}

/** A piece of text or a value is recorded up to this length. */
export const LONGEST_TEXT = 300;

/** The items from one index up to another. */
export type Span = readonly [from: number, to: number];

/** Like elements side by side, each with the texts and the controls of the view that lie in it. */
export interface ListOutline {
  /** The same for one list in every view, and for lists that are built alike. */
  kind: number;
  rows: { texts: Span; controls: Span }[];
}

/** What a page shows, in a form that can be compared with another. */
export interface Snapshot {
  url: string;
  /** The visible text, piece by piece. */
  texts: string[];
  /** What fields hold, and what is ticked, chosen or expanded, as `name=value`. */
  values: string[];
  /** A hash of how everything is styled. Only a step that was watched closely has it. */
  paint?: number;
  /** A hash of the whole document, whatever a hover has brought up. It comes with `paint`. */
  markup?: number;
  /** A hash of all that was drawn on canvases. */
  drawing: number;
}

export interface View extends Snapshot {
  /** Changes with the markup of anything visible, whether or not that shows. */
  look: number;
  /** A menu, a list or a dialog is open, and Escape should close it. */
  hasPopup: boolean;
  shown: boolean;
  /** It has a canvas or a player, whose state the explorer cannot read. */
  hasOpaqueParts: boolean;
  /** It has a file field, which the explorer does not fill. */
  takesFiles: boolean;
  controls: Control[];
  /** Hashes that stand for the kinds of text and control in view, and for how long and how many they are. */
  kinds: number[];
  lists?: ListOutline[];
  /** By the index of a canvas among the controls. */
  marks: Record<number, Mark[]>;
  brokenTexts: BrokenText[];
  overflow?: Overflow;
  /** Families whose web font did not load although text needs it. */
  failedFonts: string[];
  listensForKeys: boolean;
  /** There is more to see by scrolling, and code that notices it. */
  listensForScroll: boolean;
  listensForResize: boolean;
  /** Stands for the timers and animations that are waiting; 0 when there are none. */
  timers: number;
}

/** What the page asked of the browser. It is `background` if only a timer did, which the action had not set. */
export type Note = Entry & { background?: true };

type Entry =
  /** `found` is what a storage area held when the document began. A null value is a missing or removed key. */
  | { kind: 'found' | 'read' | 'store'; key: string; value: string | null; same?: true }
  | { kind: 'failed'; what: 'store' | 'copy'; reason: string; fault?: 'refused' | 'unselected' | 'misused' | 'garbled' }
  | { kind: 'effect'; what: Effect }
  /** `edited` is the text that a prompt offered, if the answer took its place. */
  | { kind: 'dialog'; type: 'alert' | 'confirm' | 'prompt'; text: string; edited?: string }
  | { kind: 'missing-device'; api: string }
  | { kind: 'avoided'; what: string; reason: Reason }
  | { kind: 'socket-message'; url: string; carries: string[]; held?: Reason }
  | { kind: 'lookup-missed'; selector: string }
  /** The page asked a server for data. */
  | { kind: 'call' }
  /** The page read the body of an answer from a server. */
  | { kind: 'body-read' }
  /** The browser refused to submit a form, and said why. */
  | { kind: 'invalid' }
  /** The text and attributes of one of many like controls, just after its click. */
  | { kind: 'face'; tokens: string[] }
  /** The calendar days that this document has so far read as, or turned into, a time in UTC. */
  | { kind: 'days'; days: string[] }
  | { kind: 'compared'; sides: [string[], string[]] }
  | { kind: 'flood'; what: 'console' | 'windows' | 'memory'; count: number };

export type Effect =
  | 'copy'
  | 'sound'
  /** It made a new sound of its own, as a beep is. */
  | 'tone'
  | 'download'
  | 'print'
  | 'window'
  | 'leave'
  | 'device'
  | 'scroll'
  | 'focus'
  | 'message'
  | 'animation'
  | 'edit'
  /** The gate cut the action short, so what it would have done is not known. */
  | 'withheld';

/**
 * What an action itself did to the screen, before any of the page's own timers could.
 * `flash` is a change to the control alone that went again. `unseen` is a change of markup that does not show.
 * `dismissed` is a menu, a list or a question that closed, and left the rest as it was.
 */
export type Response = 'shown' | 'dismissed' | 'flash' | 'unseen' | 'none';

/** Something unseen that takes the click meant for a control. */
export interface Obstruction {
  element: ElementRef;
  /** It shows text somewhere else, so it may be a layer that is meant to be there. */
  showsText: boolean;
  /** It would be seen but for its opacity. */
  isFaded: boolean;
  /** It is an empty layer of colour, through which the control shows. A backdrop is that of the control's own dialog. */
  tint?: 'layer' | 'backdrop';
  /** Nothing lies over the control, but clicks fall through it. */
  fallsThrough: boolean;
  /** It is the clear box around other controls. */
  holdsControls?: true;
}

/** Suspicions about how a screen reads. They are measured apart from the view, and seldom, as they cost more. */
export interface Legibility {
  tinyTexts: { element: ElementRef; pixels: number }[];
  smallTargets: { element: ElementRef; width: number; height: number }[];
  cutOff: ElementRef[];
  firstFonts: string[];
}
