import { cut, oneLine } from '../../config/text.js';
import { CATALOGS, type Language } from '../../language/languages.js';

const { stderr } = process;

/** One line that is rewritten on a terminal. Anywhere else, only finished targets are counted. */
export function statusLine(
  total: number,
  language: Language,
): { doing: (target: string, text: string) => void; done: () => void; clear: () => void } {
  const isLive = stderr.isTTY && process.env.TERM !== 'dumb';
  let finished = 0;
  const clear = (): void => void (isLive && stderr.write('\r\x1b[K'));
  return {
    clear,
    doing(target, text) {
      const line = cut(
        oneLine(`${total > 1 ? `[${finished}/${total}] ` : ''}${target}: ${text}`),
        (stderr.columns || 80) - 1,
      );
      if (isLive) stderr.write(`\r\x1b[K\x1b[?7l${line}\x1b[?7h`);
    },
    done() {
      finished++;
      if (!isLive && total > 1) stderr.write(`${CATALOGS[language].terminal.checked(finished, total)}\n`);
    },
  };
}
