import { cut, oneLine } from '../config/text.js';
import { CATALOGS } from '../language/languages.js';
import { joined } from '../language/text.js';
import type { Emit } from '../store/events.js';
import { paint, type Output } from './output.js';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const { stderr } = process;

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

/** On a terminal, the running stage keeps one live line. Anywhere else, each event is a plain line. */
export function progressListener({ json, language }: Output): Emit {
  const words = CATALOGS[language].terminal;
  const isLive = stderr.isTTY && process.env.TERM !== 'dumb';
  let running: { stage: string; began: number; doing: string } | undefined;
  let ticker: NodeJS.Timeout | undefined;

  function draw(): void {
    if (!isLive) return;
    const elapsed = running ? performance.now() - running.began : 0;
    const line =
      running &&
      `${SPINNER[Math.floor(elapsed / 100) % SPINNER.length]} ${running.stage.padEnd(8)} ${seconds(elapsed)}  ${running.doing}`;
    // Wrapping is off while it is written, since a wrapped line could not be erased.
    stderr.write(`\r\x1b[K${line ? `\x1b[?7l${cut(line, (stderr.columns || 80) - 1)}\x1b[?7h` : ''}`);
  }

  function print(text: string, stream: NodeJS.WriteStream = stderr): void {
    if (isLive) stderr.write('\r\x1b[K');
    stream.write(`${text}\n`);
    draw();
  }

  function setRunning(next: typeof running): void {
    running = next;
    clearInterval(ticker);
    if (next && isLive) ticker = setInterval(draw, 100).unref();
    draw();
  }

  return (event) => {
    switch (event.type) {
      case 'stage-started':
        setRunning({ stage: event.stage, began: performance.now(), doing: '' });
        return isLive ? undefined : print(words.started(event.stage));
      case 'stage-ended': {
        setRunning(undefined);
        const mark = event.ok ? paint('green', '✓', stderr) : paint('red', '✗', stderr);
        return print(
          isLive
            ? `${mark} ${event.stage.padEnd(8)} ${seconds(event.ms)}`
            : words[event.ok ? 'done' : 'failed'](event.stage, seconds(event.ms)),
        );
      }
      case 'progress':
        if (running) running.doing = oneLine(event.text[language]);
        return;
      case 'note':
        return print(paint('dim', `  ${oneLine(event.text[language])}`, stderr));
      case 'warning':
        return print(`${paint('yellow', 'warning', stderr)} ${oneLine(event.text[language])}`);
      case 'unsent':
        return print(`\n${joined([event.message, event.why], '\n\n')[language]}\n`, json ? stderr : process.stdout);
      case 'ended':
        return setRunning(undefined);
    }
  };
}
