// Why a control that has never had an effect could not have had one. Without such a reason it is only a suspect.
import * as code from './by-code.js';
import * as promise from './by-promise.js';
import type { Reason, Silence } from './silence.js';

/** The more a reason tells whoever mends the page, the earlier it stands. */
const REASONS: Reason[] = [
  code.unheard,
  code.unknownOrder,
  code.shadowed,
  code.uncalled,
  code.missingElement,
  code.missingKey,
  code.unstyledClass,
  code.staysHidden,
  code.wasted,
  code.impossibleTest,
  code.notRedrawn,
  code.inert,
  promise.enabledInVain,
  promise.staysOpen,
  promise.tabStaysShut,
  promise.themeStays,
  promise.itemStays,
  promise.deadEnd,
];

/** A save may be all that a button is for, and a question all that it has to ask. These hold even so. */
const FIRM_REASONS: Reason[] = [code.notRedrawn, promise.themeStays, promise.itemStays];

export function reasonFor(silence: Silence, { onlyFirm }: { onlyFirm: boolean }): string | undefined {
  for (const reason of onlyFirm ? FIRM_REASONS : REASONS) {
    const found = reason(silence);
    if (found) return found;
  }
  return undefined;
}
