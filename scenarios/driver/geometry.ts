/** Where a click beside a popup lands. */
export const CORNER = { x: 2, y: 2 };

export const HEADINGS = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};
