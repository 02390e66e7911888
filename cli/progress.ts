import { cut, oneLine } from '../config/text.js';
import { joined } from '../language/text.js';
import type { Emit } from '../store/events.js';
import { paint } from './output.js';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const { stderr } = process;

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

/** On a terminal, the running stage keeps one live line. Anywhere else, each event is a plain line. */
export function progressListener({ json }: { json?: boolean }): Emit {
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
        return isLive ? undefined : print(`${event.stage}: started`);
      case 'stage-ended': {
        setRunning(undefined);
        const mark = event.ok ? paint('green', '✓', stderr) : paint('red', '✗', stderr);
        return print(
          isLive
            ? `${mark} ${event.stage.padEnd(8)} ${seconds(event.ms)}`
            : `${event.stage}: ${event.ok ? 'done' : 'failed'} in ${seconds(event.ms)}`,
        );
      }
      case 'progress':
        if (running) running.doing = oneLine(event.text.en);
        return;
      case 'note':
        return print(paint('dim', `  ${oneLine(event.text.en)}`, stderr));
      case 'warning':
        return print(`${paint('yellow', 'warning', stderr)} ${oneLine(event.text.en)}`);
      case 'unsent':
        return print(`\n${joined([event.message, event.why], '\n\n').en}\n`, json ? stderr : process.stdout);
      case 'ended':
        return setRunning(undefined);
    }
  };
}
