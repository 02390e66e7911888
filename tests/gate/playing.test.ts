import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Lessons } from '../../gate/explore/play/turns.js';
import { errorsOf, useGate } from '../support/gate.js';

const gate = useGate(undefined, {}, 'playing');

/** Each calls win() where no user gets by luck. */
const GAMES = {
  'pairs that are drawn anew at each turn': `<div id=board></div><script>
    const cards = [...'ABCDEFABCDEF'].sort(() => Math.random() - 0.5), matched = new Set; let open = [];
    function draw() { $('board').innerHTML = cards.map((face, i) => '<button onclick="flip(' + i + ')">' + (matched.has(face) || open.includes(i) ? face : '?') + '</button>').join('') }
    function flip(i) { if (open.length > 1 || open.includes(i) || matched.has(cards[i])) return; open.push(i); draw(); if (open.length < 2) return;
      if (cards[open[0]] === cards[i]) matched.add(cards[i]); if (matched.size === 6) win(); setTimeout(() => { open = []; draw() }, 900) } draw()</script>`,
  'a quiz that keeps its score to itself, and takes a tick and then Submit': `<main id=m></main><script>let at = 0, score = 0; const right = [2, 0, 3, 1];
    function ask() { $('m').innerHTML = '<p>Question ' + (at + 1) + '</p>' + ['a', 'b', 'c', 'd'].map((o) => '<label><input type=radio name=o>' + o + at + '</label>').join('') + '<button onclick="submit()">Submit</button>' }
    function submit() { const boxes = [...document.getElementsByName('o')]; if (!boxes.some((box) => box.checked)) return; if (boxes[right[at]].checked) score++;
      if (++at < 4) return ask(); $('m').textContent = 'Done'; if (score === 4) win() } ask()</script>`,
  'a sequence that is shown first, and lost at one slip': `<p id=p></p><button id=go>Start</button><div id=pads><button>Red</button><button>Green</button><button>Blue</button></div><script>
    let tune = [], at, listening = false;
    function grow() { listening = false; at = 0; if (tune.push(Math.floor(Math.random() * 3)) === 4) win(); $('p').textContent = 'Level ' + tune.length; setTimeout(() => { listening = true }, 2000) }
    $('go').onclick = () => { tune = []; grow() };
    [...$('pads').children].forEach((pad, i) => { pad.onclick = () => { if (!listening) return; if (i !== tune[at]) { listening = false; $('p').textContent = 'Game over' } else if (++at === tune.length) grow() } })</script>`,
  moles: `<div id=holes></div><script>let score = 0; for (let i = 0; i < 9; i++) $('holes').append(Object.assign(document.createElement('button'), { className: 'hole', textContent: 'O',
    onclick() { if (!this.classList.contains('up')) return; this.classList.remove('up'); if (++score === 12) win() } }));
    setInterval(() => { const next = Math.floor(Math.random() * 9); [...$('holes').children].forEach((hole, i) => hole.classList.toggle('up', i === next)) }, 700)</script>`,
  'a secret number, in a module': `<input id=g type=number aria-label=Guess><button id=b>Guess</button><p id=p></p><script type=module>
    const secret = 200 + Math.floor(Math.random() * 500);
    $('b').onclick = () => { if (parseInt($('g').value) === secret) win(); else $('p').textContent = 'No' }</script>`,
  'words to unscramble, where a wrong one is not asked again': `<form id=f><p id=q>Unscramble</p><input id=a aria-label=Word></form><script>
    class Game { words = ['planet', 'garden', 'window']; at = 0; right = 0;
      check() { const said = $('a').value.trim(); $('a').value = ''; if (this.at > 2) return;
        if (said.toLowerCase() === this.words[this.at]) this.right++;
        this.at++; if (this.right === 3) win() } }
    const game = new Game; $('f').onsubmit = () => (game.check(), false)</script>`,
  'a piece that must be picked up and then put down': `<div id=board></div><script>let held, lit;
    function draw() { $('board').innerHTML = Array.from({ length: 36 }, (_, i) => '<button class="square ' + (i === lit ? 'lit' : '') + '" onclick="touch(' + i + ')">·</button>').join('') }
    function touch(i) { if (i === lit) win(); held = i; lit = (i + 17) % 36; draw() } draw()</script>`,
  'buttons and then targets that are drawn on a canvas': `<canvas id=c width=340 height=500></canvas><script>const pen = $('c').getContext('2d'); let hits = -1, x = 40, y = 450;
    function draw() { pen.clearRect(0, 0, 340, 500); if (hits < 0) return pen.fillText('Start', x, y); pen.beginPath(); pen.arc(x, y, 12, 0, 7); pen.fill() } draw();
    $('c').onclick = (e) => { if (Math.hypot(e.offsetX - x, e.offsetY - y) > 12) return; if (++hits === 4) win(); x = 20 + Math.random() * 300; y = 20 + Math.random() * 400; draw() }</script>`,
  'a long list': `<input id=t aria-label=Item><button onclick="add()">Add</button><button onclick="$('l').textContent = ''">Clear</button><ul id=l></ul><script>
    function add() { if (!$('t').value) return; $('l').innerHTML += '<li>' + $('t').value + '<button onclick="this.parentNode.remove()">Delete</button>'; $('t').value = ''; if ($('l').children.length > 10) win() }</script>`,
  'a long stroke, and a sentence typed key by key': `<canvas id=c width=300 height=300></canvas><textarea id=t aria-label=Story></textarea><script>let points, keys = 0, drawn;
    const check = () => drawn && keys > 60 && win(); $('c').onmousedown = () => { points = 0 }; $('c').onmousemove = () => { points++ };
    $('c').onmouseup = () => { drawn ||= points > 8; check() }; $('t').onkeyup = () => { keys++; check() }</script>`,
};

test.concurrent.each(Object.entries(GAMES))('plays to the end: %s', async (_, game) => {
  // A warning is not replayed, which keeps these quick.
  const result = await gate.checkOf(`<h1>Play</h1><script>const win = () => console.warn('won')</script>${game}`)();
  expect(result.findings.map(({ message }) => message)).toContain('The console warns: won');
  expect(errorsOf(result)).toEqual([]);
});

describe('what rounds teach', () => {
  test('any quiz with distinct options is won within as many rounds as it has options', () => {
    const quizzes = fc.array(fc.nat(3), { minLength: 2, maxLength: 12 });
    fc.assert(
      fc.property(quizzes, (answers) => {
        const rounds = [];
        while (rounds.length < 4) {
          const [lessons, taken] = [new Lessons(rounds), []];
          const round = answers.map((answer, question) => {
            const offered = [0, 1, 2, 3].map((option) => `${question}.${option}`);
            const [option] = offered.toSorted((a, b) => lessons.rank(taken, b) - lessons.rank(taken, a));
            taken.push(option);
            const raised = option === offered[answer] ? ['at', 'score'] : ['at'];
            return { option, offered, idle: false, costly: false, raised, raisable: ['at', 'score'] };
          });
          if (round.every(({ raised }) => raised.includes('score'))) return true;
          rounds.push(round);
        }
        return false;
      }),
      { seed: 3 },
    );
  });
});
