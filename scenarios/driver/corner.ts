/** Where a click beside a popup lands. */
export const CORNER = { x: 2, y: 2 };
