import type { UiNode } from '../tree/node.js';

/** What a step looks for. `pointer` is whatever the mouse may rest on. `value` is a field or an output. */
export type Kind = 'button' | 'pointer' | 'field' | 'toggle' | 'option' | 'value' | 'any';

const FIELDS = ['textbox', 'searchbox', 'combobox', 'listbox', 'spinbutton', 'slider'];
const TOGGLES = ['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio'];
const BUTTONS = ['button', 'link', 'tab', 'menuitem', 'option', 'treeitem', ...TOGGLES];

export const ROLES: Record<Kind, string[]> = {
  button: BUTTONS,
  pointer: BUTTONS,
  field: [...FIELDS, ...TOGGLES],
  toggle: TOGGLES,
  option: ['option'],
  value: FIELDS,
  any: [...FIELDS, ...BUTTONS],
};

export const isField = ({ role }: UiNode): boolean => FIELDS.includes(role);
export const isToggle = ({ role }: UiNode): boolean => TOGGLES.includes(role);
export const isControl = ({ role }: UiNode): boolean => ROLES.any.includes(role);
export const isGroup = ({ role }: UiNode): boolean => role === 'group' || role === 'radiogroup';
export const isHeading = ({ role }: UiNode): boolean => role === 'heading' || role === 'caption';
export const takesClicks = (node: UiNode): boolean => isControl(node) || node.is('clickable');

/** Such an element may be disabled or covered. */
export const isOnlyRead = (kind: Kind): boolean => kind === 'value' || kind === 'any';

/** It is named by a label, and never by text of its own. */
export const isLabelled = (kind: Kind): boolean => kind === 'field' || kind === 'toggle' || kind === 'value';
