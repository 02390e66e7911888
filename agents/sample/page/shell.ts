import { button, content, element, heading, show, text } from './parts.js';

/** Plays one round, and calls `finish` with its result in a few words. */
export type Game = (finish: (result: string) => void) => void;

const KEPT_RESULTS = 5;

/** The screens that every sample app has around its game. */
export function startApp(game: Game): void {
  const screens = { Play: () => showStart(game), Study: showGlossary, Results: showResults };
  const tabs = Object.entries(screens).map(([name, showScreen]) => {
    const tab = button(name, () => {
      for (const other of tabs) other.ariaCurrent = other === tab ? 'page' : null;
      showScreen();
    });
    return tab;
  });
  document.querySelector('nav')?.append(...tabs);
  tabs[0]?.click();
}

function showStart(game: Game): void {
  const play = () =>
    game((result) => {
      storeResults([result, ...loadResults()].slice(0, KEPT_RESULTS));
      show(heading('Round over'), text(result, 'large'), button('Play again', play, 'primary'));
    });
  show(text(content.topic.emoji, 'large'), text(content.summary), button('Start', play, 'primary'));
}

function showGlossary(): void {
  const rows = content.topic.entries.flatMap(({ term, clue }) => [element('dt', {}, term), element('dd', {}, clue)]);
  show(heading(`Eight ${content.topic.about}`), element('dl', {}, ...rows));
}

function showResults(): void {
  const results = loadResults();
  if (results.length === 0) return show(heading('Your results'), text('Play a round, and it shows up here.', 'quiet'));
  const clear = () => {
    storeResults([]);
    showResults();
  };
  show(
    heading('Your results'),
    element('ol', {}, ...results.map((result) => element('li', {}, result))),
    button('Clear results', clear),
  );
}

function loadResults(): string[] {
  return localStorage.getItem(content.storageKey)?.split('\n').filter(Boolean) ?? [];
}

function storeResults(results: string[]): void {
  localStorage.setItem(content.storageKey, results.join('\n'));
}
