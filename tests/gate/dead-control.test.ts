import { describe, expect, test } from 'vitest';
import { app, errorsOf, useRecordedGate } from '../support/gate.js';

const gate = useRecordedGate('dead-control');
const COUNTER = `<p id=n>0</p><button onclick="n++; draw()">More</button><script>var n = 0; function draw() { $('n').textContent = n }</script>`;
const list = (
  removal,
) => `<input id=t aria-label=Item maxlength=12><button onclick="add()">Add</button><ul id=u></ul><script>let items = [];
  const draw = () => { $('u').innerHTML = items.map((one) => '<li>' + one.text + ' <button data-id=' + one.id + ' onclick="drop(this.dataset.id)">Delete</button>').join('') };
  function add() { if ($('t').value && items.length < 3) items.push({ id: items.length + 1, text: $('t').value }); draw() } function drop(id) { ${removal}; draw() }</script>`;

/** A popup as a library makes it: every item closes it, after its own code. */
const popup = (
  role,
  items,
) => `${COUNTER}<button id=o aria-haspopup=true aria-controls=m aria-expanded=false>Actions</button>
  <div id=m role=${role} hidden>${Object.entries(items)
    .map(([name, code]) => `<button ${role === 'menu' ? 'role=menuitem' : ''} onclick="${code}">${name}</button>`)
    .join('')}</div>
  <script>const show = (open) => { $('m').hidden = !open; $('o').ariaExpanded = open }; $('o').onclick = () => show($('m').hidden);
  $('m').onclick = (e) => { if (!e.defaultPrevented) show(false) }; onkeydown = (e) => e.key === 'Escape' && show(false)</script>`;
const cards = (unlock) => `<div id=board>${'<button>?</button>'.repeat(8)}</div><script>let up = [], locked;
  $('board').onclick = ({ target }) => { if (locked || target.textContent !== '?') return; target.textContent = up.push(target); if (up.length < 2) return;
    locked = true; setTimeout(() => { for (const one of up.splice(0)) one.textContent = '?'; ${unlock} }, 600) }</script>`;
const slowSave = (
  end,
) => `<button id=b>Check</button><p id=p></p><script>$('b').onclick = () => { $('b').disabled = true; $('b').textContent = 'Checking…';
  setTimeout(() => { $('p').append('Fine. '); ${end} }, 9000) }</script>`;

/** `choose` is what a chip does with its name, and `more` comes between the chips and the rows. */
const shelf = (
  choose,
  { rows = ['Fig Fruit', 'Plum Fruit', 'Kale Greens'], more = '' } = {},
) => `<style>.active { color: red }</style>
  <nav>${['All', 'Fruit', 'Greens'].map((name) => `<button onclick="mark(this); ${choose}">${name}</button>`).join('')}</nav>${more}<div id=u></div><script>let only = 'All';
  const mark = (chip) => { for (const one of chip.parentNode.children) one.className = one === chip ? 'active' : '' };
  const draw = () => { $('u').innerHTML = ${JSON.stringify(rows)}.filter((row) => only === 'All' || row.includes(only)).map((row) => '<p><b>' + row.replace(' ', '</b><i>') + '</i>').join('') }; draw()</script>`;
/** One button, which each page of an app wires anew. */
const pages = (
  onDrafts,
) => `<a href="#/">Inbox</a> <a href="#/drafts">Drafts</a><button onclick="flip()">Flip</button><p id=p></p><script>let flip;
  (onhashchange = () => { const isDrafts = location.hash === '#/drafts'; $('p').textContent = isDrafts ? 'Unsent' : 'Read';
    flip = isDrafts ? () => { ${onDrafts} } : () => { $('p').textContent += '!' } })()</script>`;
const tick = (change) =>
  `<label><input type=checkbox onchange="${change}; checked = on; $('p').textContent = on">Sound</label><p id=p></p><script>let on = false</script>`;

/** A canvas that draws random dots for as long as it is `running`. */
const sky = (
  controls,
) => `<canvas id=c onclick="dots++"></canvas>${controls}<script>let dots = 3, running = true, day = true;
  (function frame() { for (let i = 0; running && i < dots; i++) $('c').getContext('2d').fillRect(Math.random() * 99, day ? 9 : 50, 2, 2); requestAnimationFrame(frame) })()</script>`;
/** A dialog over a backdrop of its own. */
const dialog = (close) => `<button onclick="$('d').hidden = $('shade').hidden = false">Help</button>
  <div id=shade hidden style="position: fixed; inset: 0; z-index: 1; background: #0008"></div>
  <div id=d hidden style="position: fixed; top: 99px; z-index: 2; background: white">Rules <button onclick="$('shade').hidden = true; ${close}">Close</button></div>`;
/** A form that comes up beside the page. */
const booking = (cancel) => `${COUNTER}<button onclick="$('f').hidden = false">Book</button>
  <form id=f hidden onsubmit="$('n').textContent = ++n; return false"><input aria-label=Name maxlength=9><button type=button onclick="${cancel}">Cancel</button><button>Reserve</button></form>`;

/** Four steps, each of which asks for a choice before Next is enabled. */
const wizard = ({
  back = 'at > 0',
  next = 'at < 3',
}) => `<h2 id=h></h2><p id=q></p><p><button class=pick onclick="$('next').disabled = at === 3; $('q').textContent = 'Chosen'">Choose</button></p>
  <button class=back onclick="if (${back}) go(-1)">Back</button><button id=next onclick="if (${next}) go(1)">Next</button><script>let at = 0;
  function go(by) { at += by; $('h').textContent = 'Step ' + (at + 1); $('q').textContent = 'Pick a ' + ['size', 'colour', 'lining', 'day'][at]; $('next').disabled = true } go(0)</script>`;

describe('a control that cannot do anything', () => {
  gate.blocks('dead-control', {
    'that is a filter and only marks itself': [
      shelf('const only = textContent; draw()'),
      'The filter "Greens" does nothing',
    ],
    'that keeps its form from opening a new tab': [
      `${COUNTER}<form target=_blank onsubmit="event.preventDefault()"><button>Preview</button></form>`,
      '"Preview" does nothing',
    ],
    'that works on one page of an app and not on another': [pages(''), '"Flip" does nothing'],
    'that becomes Resume, and has its guard the wrong way round': [
      `${COUNTER}<button onclick="if (!paused) { paused = true; textContent = 'Resume' } else if (!paused) textContent = 'Hold'">Hold</button><script>let paused</script>`,
      '"Resume" does nothing',
    ],
    'that is enabled under a new name, and has a guard against that': [
      `<button onclick="seat = 4; $('b').disabled = false; $('b').textContent = 'Book it'; $('p').textContent = 'Row A'">Seat 4</button><p id=p></p>
       <button id=b class=book disabled onclick="if (!seat) this.after('Booked')">Choose a seat</button><script>let seat</script>`,
      '"Book it" does nothing',
    ],
    'that can be ticked and never unticked': [tick('on = true'), '"Sound" works once'],
    'that opens its section and cannot close it': [
      `<button aria-expanded=false onclick="ariaExpanded = true; $('p').hidden = false">Details</button><p id=p hidden>More</p>`,
      '"Details" works once',
    ],
    'that is a list, snaps back and stores that': [
      `<select aria-label=Level onchange="value = level; localStorage.level = level"><option>Easy<option>Hard</select><script>const level = 'Easy'</script>`,
      '"Level" cannot be changed',
    ],
    'that rolls only once, though the next roll would fall the same': [
      `<button onclick="if (!busy) $('p').append(Math.random() < 0.8 ? 'Low' : 'High'); busy = true">Roll</button><p id=p></p><script>let busy</script>`,
      '"Roll" works once',
    ],
    'that adds one row, and no other once the list is as short again': [
      `<button onclick="if (!busy) $('u').append(row); busy = true">Add</button>
       <ul id=u>${'<li><button onclick="parentNode.remove(); p.append(1)">Drop</button></li>'.repeat(5)}</ul><p id=p></p><script>let busy, row = $('u').lastChild.cloneNode(true)</script>`,
      '"Add" works once',
    ],
    'that should close what covers the page, whatever branches it has': [
      `<button onclick="$('d').showModal()">Edit</button><dialog id=d><button onclick="$('p').append('.')">Note</button><button onclick="if (dirty) $('d').close()">Cancel</button><p id=p></p></dialog><script>let dirty</script>`,
      '"Cancel" closes nothing',
    ],
    'that comes up for a chosen answer, and has a guard against that': [
      `<label><input type=radio name=a onchange="picked = 1; $('b').hidden = false">Oak</label><button id=b hidden onclick="if (!picked) this.after('Right')">Check</button><script>let picked</script>`,
      '"Check" does nothing',
    ],
    'that becomes Play, is marked, and pauses again': [
      `${COUNTER}<p><button onclick="textContent = 'Play'; className = 'active'">Pause</button></p>`,
      '"Play" does not switch back',
    ],
    'that draws random numbers beside a running canvas, and throws them away': [
      sky(`<button onclick="[].concat([1, 2].map(() => Math.random()))">Feed</button>`),
      '"Feed" does nothing',
    ],
    'that should pause a running canvas': [
      sky(`<button onclick="paused = true">Pause</button>`),
      '"Pause" does nothing',
    ],
    'that toggles a running canvas only one way': [
      sky(`<button onclick="day = false">Toggle night</button>`),
      '"Toggle night" works once',
    ],
    'that takes away the backdrop and leaves its dialog': [dialog(''), '"Close" closes nothing'],
    'that does another job, and leaves its form': [booking('n = 0; draw()'), '"Cancel" closes nothing'],
    'whose only untaken branch is a way out': [
      `${COUNTER}<button onclick="double()">Double</button><script>function double() { if (n > 99) return; n * 2; draw() }</script>`,
      '"Double" does nothing',
    ],
    'on a page that also takes a file': [
      `${COUNTER}<input type=file aria-label=Backup><button onclick="dark = true">Dark</button>`,
      '"Dark" does nothing',
    ],
    'on a page that stores and polls by itself': [
      `<button onclick="muted = true">Mute</button><script>let n = 0; setInterval(() => { localStorage.n = ++n; fetch('index.html') }, 40)</script>`,
      '"Mute" does nothing',
    ],
    'beside a chart whose tooltip goes as the mouse leaves it': [
      `<div style="height: 99px; cursor: pointer" onclick="$('tip').hidden = false" onmouseleave="$('tip').hidden = true">Chart</div>
       <button onclick="wide = true">Widen</button><p id=tip hidden>42 sold</p>`,
      '"Widen" does nothing',
    ],
    'that nothing hears, beside a worker that answers in its own time': [
      {
        'index.html': app(
          `<button onclick="worker.postMessage(0)">Count</button><button>Again</button><p id=p></p>
           <script>const worker = new Worker('w.js'); worker.onmessage = ({ data }) => ($('p').textContent = data)</script>`,
        ),
        'w.js': `onmessage = () => postMessage(Math.random().toString(36))`,
      },
      '"Again" does nothing',
    ],
    'that goes back from every step but the second': [wizard({ back: 'at > 1' }), '"Back" does nothing on this step'],
    'that hands in a form which closes, and whose busy flag is never cleared': [
      `<button onclick="$('d').showModal()">Write</button><p id=p></p>
       <dialog id=d><input id=t aria-label=Note maxlength=9><button onclick="keep()">Keep</button></dialog><script>let busy;
       function keep() { if (busy || !$('t').value) return; busy = true; $('p').append($('t').value); $('t').value = ''; $('d').close() }</script>`,
      '"Keep" works once',
    ],
    'that takes the place of one that worked, under the next number': [
      `${COUNTER}<p><button id=b onclick="done = [0].length; textContent = 'Approve step ' + (done + 1)">Approve step 1</button></p>`,
      '"Approve step 2" does nothing',
    ],
    'that only closes its menu': [
      popup('menu', { Double: 'n *= 2; draw()', Archive: '' }),
      '"Archive" does nothing: it only closes',
    ],
    'that answers a question as Cancel does': [
      popup('alertdialog', { Cancel: '', Wipe: 'draw()' }),
      '"Wipe" does nothing: it only closes',
    ],
    'whose listener is gone after a try that came too early': [
      `<label><input type=checkbox id=c>Agree</label><button id=b>Go on</button><p id=p></p><script>$('b').addEventListener('click', () => { if ($('c').checked) $('p').append('On') }, { once: true })</script>`,
      '"Go on"',
    ],
    'that becomes Resume, and pauses again': [
      `${COUNTER}<button onclick="paused = true; this.textContent = paused ? 'Resume' : 'Pause'">Pause</button><script>let paused</script>`,
      '"Resume" does not switch back',
    ],
    'that is collapsed and stays so': [
      `${COUNTER}<button aria-expanded=false onclick="open.has(1) ? open.delete(1) : open.add(2)">Details</button><script>document.open = new Set()</script>`,
      '"Details" does nothing',
    ],
    'on a screen that a script fades in': [
      `<button onclick="this.remove(); fade(performance.now())">Open</button><main id=m hidden><button>Back</button><p id=p hidden>Welcome</p></main><script>
       function fade(start) { $('m').hidden = false; if (performance.now() - start < 300) requestAnimationFrame(() => fade(start)); else $('p').hidden = false }</script>`,
      '"Back" does nothing',
    ],
    'that stays disabled and busy': [slowSave(''), '"Check" stays busy for good'],
    'under a listener that only closes menus': [
      `${COUNTER}<button>Less</button><nav id=menu></nav><script>document.addEventListener('click', (e) => { if (!e.target.closest('nav')) $('menu').classList.remove('open') })</script>`,
      '"Less" does nothing',
    ],
    'under a listener that only closes a dialog, where all that works has its own': [
      `${COUNTER}<p><button class=wide onclick="$('n').textContent = 9">Nine</button></p><main><button class=plain>Less</button></main><div id=d hidden></div>
       <script>onclick = ({ target }) => { if (target === $('d')) { $('d').hidden = true } }</script>`,
      '"Less" does nothing',
    ],
    'that is scrolled to on a page which loads as it scrolls': [
      `<p><button onclick="$('n').textContent++; scrollTo(0, 0)">More</button> <b id=n>0</b></p><p style="height: 2000px"></p>
       <button id=b onclick="window.isShared = true">Share</button><p id=p></p><script>let loads = 0;
       new IntersectionObserver(([{ isIntersecting }]) => { if (isIntersecting && $('n').textContent > 0) setTimeout(() => { $('p').textContent = 'Part ' + ++loads }, 20) }).observe($('b'))</script>`,
      '"Share" does nothing',
    ],
    'whose listener went with innerHTML +=': [
      `<div id=box><button id=add>Add a row</button></div><script>$('add').onclick = () => { $('box').innerHTML += '<p>Row' }</script>`,
      'nothing listens to it',
    ],
    'that looks for a missing element': [
      `${COUNTER}<button onclick="document.getElementById('halp')?.showModal()">Help</button><dialog id=help>Help</dialog>`,
      'looks for #halp',
    ],
    'that sets a class without a style': [
      `<style>#m { display: none } #m.show { display: block }</style>${COUNTER}<button onclick="$('m').classList.add('open')">Rules</button><p id=m>Count.</p>`,
      '"Rules" does nothing: the page goes on the same with it and without it',
    ],
    'that throws its result away': [`${COUNTER}<button onclick="n == 0; draw()">Zero</button>`, '"Zero" does nothing'],
    'that sets a second variable of the same name': [
      `${COUNTER}<button onclick="zero()">Zero</button><script>function zero() { let n = 0; draw() }</script>`,
      '"Zero" does nothing',
    ],
    'that writes into something hidden': [
      `${COUNTER}<button onclick="$('hint').textContent = 'Count on'">Hint</button><p id=hint hidden></p>`,
      '"Hint" does nothing',
    ],
    'that assigns the wrong way round': [
      `${COUNTER}<button onclick="set(5)">Five</button><script>function set(to) { to = n; draw() }</script>`,
      '"Five" does nothing',
    ],
    'that closes another dialog': [
      `${COUNTER}<button onclick="$('a').showModal()">Help</button><dialog id=a>Help<button onclick="$('b').close()">×</button></dialog><dialog id=b></dialog>`,
      '"×" closes nothing',
    ],
    'that only logs': [`${COUNTER}<button onclick="console.log('todo')">Share</button>`, '"Share" does nothing'],
    'that is the only way on': [
      `<h1 id=h>Level 1</h1><button id=b>Finish level 1</button><script>let level = 1;
       $('b').onclick = () => { if (level % 2) { level++; $('h').textContent = 'Level ' + level; $('b').textContent = 'Finish level ' + level } }</script>`,
      '"Finish level 2" does nothing, and there is no other way on',
    ],
    'whose function is hidden by one of the browser': [
      `${COUNTER}<button onclick="clear()">Wipe</button><script>function clear() { n = 0; draw() }</script>`,
      '"Wipe" does nothing',
    ],
    'whose function is named and not called': [
      `<canvas></canvas><button onclick="thicken">Thick</button><script>let pen = 1, held; onmouseup = () => { held = false }; function thicken() { pen = 5 }</script>`,
      '"Thick" does nothing',
    ],
    'that removes another key': [
      `<button onclick="localStorage.setItem('best-score', $('p').textContent = 7)">Play</button><p id=p></p><button onclick="localStorage.removeItem('highScore')">Forget</button>`,
      '"Forget" does nothing',
    ],
    'that is a tab and stays shut': [
      `<div id=tabs role=tablist><button role=tab aria-selected=true>One</button><button role=tab aria-selected=false>Two</button></div><script>const seen = [];
       for (const tab of $('tabs').children) tab.onclick = () => seen.push(tab)</script>`,
      'tab "Two" does nothing',
    ],
    'that asks, and then keeps the entry': [
      list(`confirm('Sure?') && (items = items.filter((one) => one.id !== id))`),
      '"Delete" does nothing',
    ],
    'that is a slider whose number stays': [
      `<p><input type=range id=r value=20 aria-label=Size><output id=o>20</output></p><script>$('r').addEventListener('inpt', () => { $('o').value = $('r').value })</script>`,
      'the number beside it stays at 20',
    ],
    'whose form nobody handles': [
      `<form><input aria-label=Task><button>Add</button></form><script>document.forms[0].addEventListener('sumbit', () => {})</script>`,
      'the page only reloads',
    ],
    'that sets the wrong variable': [
      `${COUNTER}<button onclick="m = 0; draw()">Reset</button><script>var m = 5</script>`,
      '"Reset" does nothing',
    ],
    'behind a megabyte of script': [
      `${COUNTER}<button onclick="m = 0; draw()">Reset</button><script>function unused() { ${'n += 1;'.repeat(150_000)} }</script>`,
      '"Reset" does nothing',
    ],
    'whose busy flag is never cleared': [
      `<input id=t aria-label=Item><button onclick="add()">Add</button><p id=p></p><script>let busy;
       function add() { if (busy || !$('t').value) return; busy = true; $('p').append($('t').value + ' '); $('t').value = '' }</script>`,
      '"Add" works once',
    ],
    'that opens its dialog only once': [
      `<button onclick="if (!isUp) $('d').showModal(); isUp = true">Help</button><dialog id=d>Rules<button onclick="$('d').close()">Close</button></dialog><script>let isUp</script>`,
      '"Help" works once',
    ],
    'that is a checkbox and cannot be ticked': [
      `${COUNTER}<label><input type=checkbox onclick="event.preventDefault()">Sound</label>`,
      'checkbox "Sound" cannot be changed',
    ],
    'that only has a ripple, a hover and a focus ring': [
      `<style>.ripple { position: absolute; width: 9px; height: 9px; background: red } .ring { outline: solid } .over { color: red }</style>${COUNTER}<button id=b>Less</button><script>
       const b = $('b'); b.onmouseenter = () => b.classList.add('over'); b.onfocus = () => b.classList.add('ring'); b.onblur = () => b.classList.remove('ring');
       for (const one of document.querySelectorAll('button')) one.addEventListener('click', () => { const dot = one.appendChild(document.createElement('i')); dot.className = 'ripple'; setTimeout(() => dot.remove(), 600) })</script>`,
      '"Less" does nothing',
    ],
  });
});

const KEYS = `<script>onkeydown = () => {}</script>`;
const board = (unlock, more = '') => gate.checkOf(cards(unlock) + more, { settings: { maxActions: 400 } });

test.concurrent.each([
  ['for good', board(''), [expect.stringContaining('the board stops')]],
  ['for good, where keys might go on', board('', KEYS), [expect.stringContaining('stops working for good')]],
  ['for a moment', board('locked = false'), []],
])('a board that is locked %s', async (_, check, messages) => {
  const result = await check();
  expect(errorsOf(result).map(({ message }) => message)).toEqual(messages);
});

const stuckWizard = gate.checkOf(wizard({ next: 'at < 1' }), { settings: { maxActions: 400 } });

test.concurrent('a Next that works on the first step, and is enabled in vain on the second', async () => {
  expect(errorsOf(await stuckWizard()).map(({ message }) => message)).toEqual([
    expect.stringContaining('"Next" does nothing on this step'),
  ]);
});

test.concurrent('a screen that a running frame loop brings in belongs to the click that led there', async () => {
  const result = await gate.check(
    `<button id=o onclick="jobs.push(fadeOut)">Open</button><main id=m hidden><button>Share</button></main><script>const jobs = [];
     (function loop() { jobs.splice(0).forEach((job) => job()); requestAnimationFrame(loop) })();
     const later = (frames, job) => jobs.push(frames ? () => later(frames - 1, job) : job);
     function fadeOut() { $('o').animate({ opacity: [1, 0] }, 200).onfinish = () => { $('o').remove(); later(1, () => ($('m').hidden = false)) } }</script>`,
  );
  expect(errorsOf(result).map(({ steps }) => steps.slice(1))).toEqual([
    ['Click the button "Open"', 'Click the button "Share"'],
  ]);
});

describe('a control whose code has a branch that no state led to', () => {
  gate.warns('dead-control', {
    'that gives an order nobody knows': [
      `<div id=bar><button data-action=up>Up</button><button data-action=dwn>Down</button></div><p id=p>0</p><script>let n = 0;
       const orders = { up: () => n++, down: () => n-- }; $('bar').onclick = (e) => { orders[e.target.dataset.action]?.(); $('p').textContent = n }</script>`,
      '"Down" does nothing',
    ],
    'that waits for a word which never comes': [
      `${COUNTER}<button id=b>Go</button><script>$('b').onclick = () => { if ($('b').textContent === 'Go') $('b').textContent = 'Done!'; else if ($('b').textContent === 'Done') n = 0 }</script>`,
      '"Done!" does nothing',
    ],
    'behind a flag that is never set': [
      `${COUNTER}<button onclick="double()">Double</button><script>let ready = false; function double() { if (!ready) return; n *= 2; draw() }</script>`,
      'it may wait for a state that was not reached',
    ],
  });
});

describe('a control that is rightly quiet', () => {
  gate.passes({
    ...Object.fromEntries(
      Object.entries({
        'a form': '<form target=_blank><button>Preview</button></form>',
        "a form's button": '<form><button formtarget=_blank>Preview</button></form>',
        'a script that submits a form': `<form id=f target=view></form><button onclick="$('f').submit()">Preview</button>`,
        'a link to a named window': '<a href="?help" target=help>Help</a>',
        'a link under a base target': '<base target=_blank><a href="?help">Help</a>',
      }).map(([opener, html]) => [`a new tab from ${opener}`, COUNTER + html]),
    ),
    'buttons that pause, feed and toggle a running canvas': sky(`<button onclick="running = !running">Pause</button>
      <button onclick="dots += Math.ceil(Math.random() * 3)">Feed</button><button onclick="day = !day">Toggle night</button>`),
    'a Close that takes away its dialog': dialog(`$('d').hidden = true`),
    'a Cancel that takes an edit back, and stays': booking('form.reset()'),
    'a zoom that waits for a picture': `<input type=file accept=".raw9" aria-label=Scan><p id=p>No scan</p>${[
      'In',
      'Out',
      'Turn',
      'Flip',
    ]
      .map((name, at) => `<button class=tool${name} onclick="mode = ${at}; draw()">${name}</button>`)
      .join('')}<script>let mode, scan; function draw() { if (scan) $('p').textContent = mode } draw()</script>`,
    'a button that only tells a poll to stop': `<button onclick="stopped = true">Stop polling</button>
      <script>let stopped; setInterval(() => stopped || fetch('index.html'), 40)</script>`,
    'Previous on the first card, after Next has only turned it over': `<h2 id=h>Oak</h2><p id=p>Guess</p><button class=back onclick="if (at > 0) show(--at)">Previous</button>
      <button class=on onclick="if ($('p').textContent === 'Guess') $('p').textContent = 'A tree'; else show(++at)">Next</button>
      <script>let at = 0; function show() { $('h').textContent = ['Oak', 'Elm', 'Ash'][at % 3]; $('p').textContent = 'Guess' }</script>`,
    'the × of a calculator in a dialog': `<style>.on { color: red }</style><button onclick="$('d').showModal()">Sums</button>
      <dialog id=d><button onclick="className = 'on'">×</button><p><button onclick="$('d').close()">Done</button></p></dialog>`,
    'a button that sorts lines, of which one was typed': `<textarea id=t aria-label=Lines></textarea>
      <button onclick="$('t').value = $('t').value.split('\\n').sort().join('\\n')">Sort</button>`,
    'Back on the first step of a form': wizard({}),
    'a filter that waits for Apply': shelf('only = textContent', { more: '<button onclick="draw()">Apply</button>' }),
    'a filter of an empty list, beside its counts': shelf('only = textContent; draw()', {
      rows: [],
      more: '<dl><dt>Fruit<dd>0<dt>Greens<dd>0</dl>',
    }),
    'a button that has another job on each page': pages(`$('p').textContent += '?'`),
    'a New game on a board where no move was found': `<p id=p>Start</p><button onclick="$('p').textContent = 'Start'">New game</button>
      <div style="cursor:pointer" onclick="if (event.altKey) $('p').textContent = 'Moved'">Board</div>`,
    'the chosen swatch, which only a tick tells from the others': `<div id=row></div><script>let at = 0; function draw() {
      $('row').innerHTML = [0, 1, 2].map((i) => '<button style="width:40px;height:40px" onclick="at = +this.value; draw()" value=' + i + '>' + (i === at ? '<svg width=9 height=9><path d="M0 0h9v9z"/></svg>' : '') + '</button>').join('') } draw()</script>`,
    'the item in force, which no mark tells from the other': popup('menu', {
      'As guest': `$('o').textContent = 'Actions'`,
      'As owner': `$('o').textContent = 'Owner'`,
    }),
    'answers that are disabled once one is chosen, long or ending in dots': [
      'It was the longest of all the answers that anybody had ever read or written',
      'Well…',
    ]
      .map((answer) => `<p><button onclick="disabled = true">${answer}</button></p>`)
      .join(''),
    'a tick that goes both ways': tick('on = !on'),
    'a menu item that sets a mode': popup('menu', {
      'Count down': 'draw = () => { n -= 2; this.ownerDocument.all.n.textContent = n }',
      Zero: 'n = 0; draw()',
    }),
    'the item in force, whose choice renames the button that opens the menu': `${popup('menu', {
      'Ann Current': 'pick(0)',
      Bob: 'pick(1)',
    })}<script>function pick(at) { const names = ['Ann', 'Bob']; $('o').textContent = at ? 'B' : 'Actions';
      names.forEach((name, i) => ($('m').children[i].textContent = i === at ? name + ' Current' : name)) }</script>`,
    'Cancel, after the answer that works': popup('alertdialog', { Wipe: 'n = -1; draw()', Cancel: '' }),
    'a tick that only shows whether the others are set': `<label><input type=checkbox id=all onclick="return false">All done</label>
      <p><label><input type=checkbox onchange="$('all').checked = checked">Wash up</label></p>`,
    'the only tab, which names what is open': `${COUNTER}<nav><button onclick="$('h').textContent = 'Hall'">Hall</button></nav><h2 id=h>Hall</h2>`,
    'a Start that says Running, and is guarded': `${COUNTER}<button onclick="if (on) return; on = true; this.textContent = 'Running'">Start</button><script>let on</script>`,
    'a button for a state of a canvas that takes skill': `<canvas id=c></canvas><button onclick="spots.forEach((spot) => { spot.heat = 0 })">Cool</button><script>const spots = [{ heat: 0 }];
      $('c').onmousemove = (e) => { if (e.offsetX === 7) spots[0].heat++ }; (function frame() { $('c').getContext('2d').fillRect(0, 0, 9 + spots[0].heat, 9); requestAnimationFrame(frame) })()</script>`,
    'a button that is busy for a while': slowSave(`$('b').disabled = false; $('b').textContent = 'Check'`),
    'a mode that is read later': `<button onclick="step = 1">Slow</button><button onclick="step = 5">Fast</button>
      <button onclick="$('n').textContent = +$('n').textContent + step">Go</button><p id=n>0</p><script>var step = 1</script>`,
    'the same result again': `<input id=a type=number value=2 oninput="sum()" aria-label=Number><button onclick="sum()">Calculate</button><p id=p></p>
      <script>function sum() { $('p').textContent = $('a').value * 2 } sum()</script>`,
    'an answer that can be shown only once': `${COUNTER}<button onclick="$('a').textContent = 'Oslo'">Reveal</button><p id=a></p>`,
    'Mark all read, with nothing unread': `${COUNTER}<button onclick="$('s').textContent = 'No mail'">Mark all read</button><p id=s></p><script>$('s').textContent = localStorage.unread ? 'New mail' : 'No mail'</script>`,
    'a pause on a page that ticks': `<p id=p>0</p><button onclick="runs = !runs">Pause</button><script>let runs = true; setInterval(() => runs && $('p').textContent++, 500)</script>`,
    'an illegal move': `<div id=board></div><script>for (let i = 0; i < 9; i++) $('board').innerHTML += '<button data-i=' + i + '>' + (i < 3 ? 'X' : '·') + '</button>';
      $('board').onclick = (e) => { if (e.target.textContent === '·') e.target.textContent = 'O' }</script>`,
    'something that cannot be afforded yet': `${COUNTER}<button onclick="if (n >= 5000) { n -= 5000; draw() }">Buy a castle</button>`,
    'an undo with nothing to undo': `<p>Pick a photo</p><input type=file aria-label=Photo><button onclick="if (past.length) past.pop()()">Undo</button><script>var past = []</script>`,
    'buttons that answer only to holding or touch': `<canvas id=c></canvas><button id=l>Left</button><button id=r>Right</button><script>let v = 0;
      $('l').addEventListener('touchstart', () => { v = -1 }); $('r').onpointerdown = () => { v = 1 }; onpointerup = () => { v = 0 }</script>`,
    'a button for a game that takes a click anywhere': `<canvas id=c></canvas><button>Flap</button><script>let over = true, y = 0;
      addEventListener('click', () => { if (!over) y -= 5 })</script>`,
    'a button that is wired once the game starts': `<button id=go>Start</button><button id=hit>Hit</button><p id=p></p>
      <script>$('go').onclick = () => { $('p').textContent = 'On'; $('hit').onclick = () => { $('p').textContent += '!' } }</script>`,
    'the options of an answered question': `<style>.selected { color: red }</style><main id=m></main><script>
      const draw = (picked) => { $('m').innerHTML = ['Oak', 'Elm', 'Ash'].map((a) => '<button class="option ' + (a === picked ? 'selected' : '') + '">' + a + '</button>').join('');
        if (!picked) for (const b of $('m').children) b.onclick = () => draw(b.textContent) }; draw()</script>`,
    'what the browser does by itself': `<button popovertarget=tip>Tip</button><p id=tip popover>Hello</p><details><summary>More</summary>Text</details><a href="#">Home</a>
      <form><input name=q aria-label=Search><button type=reset>Wipe</button></form><div style="cursor:pointer">A card</div>`,
    'a sample in a preview, a tooltip made of CSS, and a greyed-out button': `<style>[data-tip]:hover::after { content: attr(data-tip) }</style>
      <input type=color aria-label=Colour oninput="$('s').style.color = this.value"><div class=theme-preview><button id=s>Primary</button></div><button data-tip="Pick one">?</button><button style="opacity:.5">Continue</button>`,
    'a button that only moves the focus or the page': `<button onclick="$('t').focus()">Write</button><button onclick="scrollTo(0, 0)">Top</button><input id=t aria-label=Text>`,
    'a button that only draws, beside a variable that it never uses': `<canvas id=c></canvas><button onclick="dots()">Draw</button><script>
      function dots() { const size = 3; $('c').getContext('2d').fillRect(Math.random() * 99, 9, 9, 9) } function other() { var size = 2; return size }</script>`,
    'a button whose code came through eval, and that renames itself': `<button id=b>Try me</button><script>eval("$('b').onclick = () => { $('b').textContent = 'Tried' }")</script>`,
    'a row around buttons, and a panel that only keeps its clicks to itself': `${COUNTER}<div style="padding:40px"><div style="width:300px;cursor:pointer"><button onclick="n = 9; draw()">9</button></div></div><div onclick="event.stopPropagation()">Panel</div>`,
    'a box that only keeps clicks from its card': `<div style="cursor: pointer" onclick="this.classList.toggle('on'); $('p').hidden ^= 1">Card
      <div style="padding: 40px" onclick="event.stopPropagation()">Details</div><div id=d style="padding: 40px">More</div></div><p id=p>Open</p>
      <script>$('d').addEventListener('click', (e) => { e.stopPropagation(); })</script>`,
    'a button that is wired once there is a camera': `<video></video><button id=b>Snap</button><script>navigator.mediaDevices.getUserMedia({ video: true }).then(() => { $('b').onclick = print }, () => {})</script>`,
    'a Delete that asks first': list(`confirm('Sure?') && (items = items.filter((one) => one.id !== +id))`),
    'an editor whose function has the name of the browser’s': `<button onclick="execCommand('bold')">Bold</button><div contenteditable aria-label=Text></div><script>function execCommand(name) { document.execCommand(name) }</script>`,
    'a slider beside a limit, and one whose number follows': `<p><input type=range max=10 value=10 aria-label=Size><span>10</span></p>
      <p><input type=range value=20 aria-label=Speed onchange="$('o').value = this.value"><output id=o>20</output></p>`,
    'a step of a wizard that waits for its turn': `<div role=tablist><button role=tab aria-selected=true>Files</button><button role=tab aria-selected=false onclick="if ($('f').files.length) this.ariaSelected = true">Review</button></div><input id=f type=file aria-label=File>`,
    'a button that tells a worker': {
      'index.html': app(
        `${COUNTER}<button onclick="worker.postMessage('forget')">Forget</button><script>const worker = new Worker('w.js')</script>`,
      ),
      'w.js': 'let cache = [1]; onmessage = () => { cache = [] }',
    },
    'a button that tells another frame': {
      'index.html': app(
        `<p id=p>0</p><iframe src=remote.html></iframe><script>onmessage = (e) => { if (e.data === 'up') $('p').textContent++ }</script>`,
      ),
      'remote.html': app(`<button onclick="parent.postMessage('up')">Up</button>`),
    },
  });
});

test.concurrent('a server that remembers what it was sent does not hide a dead button', async () => {
  let count = 0;
  const { url } = await gate.serve(({ method, url }, response) => {
    if (url === '/count') return response.end(String(method === 'POST' ? `Item ${'x'.repeat(++count)}` : count));
    response.writeHead(200, { 'content-type': 'text/html' }).end(
      app(`<button onclick="fetch('/count', { method: 'POST' }).then((r) => r.text()).then((text) => { $('p').textContent = text })">Add</button>
      <button onclick="sorted = true">Sort</button><p id=p></p><script>let sorted</script>`),
    );
  });
  const result = await gate.checkTarget(url, { settings: { allowWrites: true } });
  expect(errorsOf(result).map(({ message }) => message)).toEqual([expect.stringContaining('"Sort" does nothing')]);
});

test.concurrent('a quiet button that cannot be reached again is a warning', async () => {
  let isReplaying = false;
  const { url } = await gate.serve((_, response) =>
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(app(`<h1>Shop</h1>${isReplaying ? '' : '<button>Offer</button>'}`)),
  );
  const onProgress = (text) => (isReplaying ||= text.en.startsWith('experiments'));
  expect((await gate.checkTarget(url, { onProgress })).findings).toContainEqual(
    expect.objectContaining({
      rule: 'dead-control',
      severity: 'warning',
      message: expect.stringContaining('not reached again'),
    }),
  );
});

/** A button that renames itself, and has a guard that the way back never passes. */
const renamed = (first, second) =>
  `<button onclick="if (on && never) { on = false; textContent = '${first}' } else { on = true; if (textContent !== '${second}') textContent = '${second}' }">${first}</button><script>let on, never</script>`;
const START = `setInterval(() => $('p').textContent++, 1000); textContent = 'Stop'`;
/** `again` is what its one button does while it runs. */
const stopwatch = (again) =>
  `<button onclick="if (on) { ${again} } else { on = ${START} }">Start</button><p id=p>0</p><p id=note></p><script>let on</script>`;
/** Two dialogs whose buttons look alike. `second` is what the second one's Cancel does. */
const twoDialogs = (second) => `${['Rename', 'Invite']
  .map(
    (name) => `<button onclick="$('${name}').showModal()">${name}</button>
    <dialog id=${name}><form onsubmit="return false"><input aria-label=Name maxlength=5><button type=button class=cancel>Cancel</button></form></dialog>`,
  )
  .join('')}<script>for (const one of document.querySelectorAll('.cancel'))
    one.onclick = () => { if (one.closest('#Rename')) $('Rename').close(); else { ${second} } }</script>`;
/** A note that is written in place, with no form around it. */
const inlineNote = (cancel) => `<p><button onclick="$('f').hidden = false">Add note</button></p><p id=p></p>
  <p id=f hidden><input id=t aria-label=Note> <button onclick="$('p').append($('t').value + '. '); $('f').hidden = true">Keep</button> <button onclick="${cancel}">Cancel</button></p>`;
/** Sliders of the page's own making. `locked` names one that keeps its value. */
const sliders = (locked, by = 'onkeydown') =>
  `${['Price', 'Speed', 'Weight'].map((name) => `<p>${name} <span role=slider tabindex=0 aria-label=${name} aria-valuenow=9 style="padding: 8px">9</span>`).join('')}
  <script>for (const one of document.querySelectorAll('span')) one.${by} = ({ key = 'ArrowLeft' }) => {
    if (key === 'ArrowLeft' && one.ariaLabel !== '${locked}') one.textContent = one.ariaValueNow = one.ariaValueNow - 1 }</script>`;
/** A second screen, with a Back whose guard never lets it through. */
const subscreen = (
  more = '',
) => `<p id=home><button onclick="$('home').hidden = true; $('sub').hidden = false">Levels</button></p>
  <p id=sub hidden>Level one <button onclick="if (at > 0) $('sub').textContent = --at">Back</button> ${more}</p><script>let at = 0</script>`;

describe('a control that works in one place or one direction', () => {
  gate.blocks('dead-control', {
    'a tick that goes off and never on again': [
      `<label><input type=checkbox checked onchange="checked = false; $('p').textContent = 'Quiet'">Sound</label><p id=p></p>`,
      '"Sound" works once',
    ],
    'Unlocked, which was Locked': [renamed('Locked', 'Unlocked'), '"Unlocked" does not switch back'],
    'Deselect all, which was Select all': [
      renamed('Select all', 'Deselect all'),
      '"Deselect all" does not switch back',
    ],
    'Stop, which only starts a second count': [stopwatch(START), '"Stop" does not switch back'],
    'a Cancel that closes one dialog of two': [twoDialogs(''), '"Cancel" closes nothing'],
    'a Cancel that only empties the form of its dialog': [twoDialogs('one.form.reset()'), '"Cancel" closes nothing'],
    'a Cancel that only restyles the field with which it came': [
      inlineNote(`$('t').style.background = 'pink'`),
      '"Cancel" closes nothing',
    ],
    'a plus, beside a minus that works and begins with the same stroke': [
      `<p id=p>5</p>${['', '<path d="M12 5v14"/>'].map((more) => `<button><svg width=24 height=24><path d="M5 12h14"/>${more}</svg></button>`).join(' ')}
      <script>document.querySelectorAll('button').forEach((one, at) => { one.onclick = () => { $('p').textContent -= 1 - at } })</script>`,
      'does nothing',
    ],
    'one that is not wired, although a click on it has closed a menu': [
      `<p><button onclick="$('m').hidden = false; event.stopPropagation(); void 0">Samples</button> <button>Minify</button></p>
      <p id=m hidden><button onclick="$('p').append('One. ')">First</button></p><p id=p></p><script>onclick = () => { $('m').hidden = true }</script>`,
      '"Minify" does nothing',
    ],
    'one slider of three': [sliders('Weight'), 'The slider "Weight" cannot be changed'],
    'Back, on a screen to which a click led': [subscreen(), '"Back" does nothing'],
    'a button marked as not pressed, whatever its class says': [
      `${COUNTER}<button class="tab tab-inactive" aria-pressed=false onclick="void n">Overview</button>`,
      '"Overview" does nothing',
    ],
    'one in a dialog whose library hears every button go down': [
      `<button onclick="$('d').showModal()">Open</button><dialog id=d><button onclick="editing = true">Edit</button><form method=dialog><button>Done</button></form></dialog>
      <script>let editing; $('d').addEventListener('pointerdown', ({ target }) => { if (!target.isConnected) $('d').close() })</script>`,
      '"Edit" does nothing',
    ],
  });
  gate.passes({
    'Stop, which becomes Start again': stopwatch(`on = clearInterval(on); textContent = 'Start'`),
    'Stop, which says why it cannot': stopwatch(`$('note').textContent = 'Finish the lap first'`),
    'Stop, which waits for the end of a sound': stopwatch(`new Audio().pause()`),
    'Subscribed, which was Subscribe': renamed('Subscribe', 'Subscribed'),
    'a Cancel that closes each dialog': twoDialogs(`$('Invite').close()`),
    'a Cancel that goes along with its field': inlineNote(`$('f').hidden = true`),
    'sliders that stand at their top': sliders(''),
    'sliders that only a pointer moves': sliders('', 'onpointerdown'),
    'Back beside Next, on the first of several steps': subscreen(`<button onclick="this.append('.')">Next</button>`),
    'the last tick of a set, which refuses to go': ['Letters', 'Digits']
      .map(
        (name) =>
          `<label><input type=checkbox checked onchange="checked ||= !document.querySelector(':checked')">${name}</label>`,
      )
      .join(''),
  });
});

/** Tabs with a class for the open one, and another for the rest. */
const TABS = `<p id=bar>${['Open', 'Done', 'All'].map((name) => `<button onclick="show(this)">${name}</button>`).join(' ')}</p><p id=p></p>
  <script>function show(tab) { $('p').textContent = tab.textContent + ' tasks'; for (const one of $('bar').children) one.className = one === tab ? 'lit' : 'dim' }
  show($('bar').firstChild)</script>`;
/** A field whose page writes back what `keep` makes of its text. */
const controlled = (
  field,
  keep,
) => `<form onsubmit="$('p').append('Hello. '); return false"><label>Contact ${field}</label></form><p id=p></p>
  <script>let error; const f = document.querySelector('input'); let held = f.value;
  f.oninput = () => { if (error) $('p').textContent = error = ''; f.value = held = ${keep} }</script>${COUNTER}`;
/** A toolbar over a canvas, on a page that closes its menu at any click. */
const toolbar = (
  clear,
) => `<canvas id=c></canvas><p><button class=tool onclick="dot(9)">Dot</button> <button class=tool onclick="dot(40)">Blot</button>
  <button class=tool ${clear}>Wipe</button></p><script>let menu, x = 0; const pen = $('c').getContext('2d');
  function dot(size) { pen.fillRect(x += 9, 0, size, size) } addEventListener('click', () => { if (menu) menu.remove() })</script>`;
/** Rows whose one button runs only under a guard that never holds. */
const guardedRows = (name) =>
  `<ul>${['Walnut bowl', 'Linen apron', 'Copper kettle']
    .map(
      (row) =>
        `<li><b>${row}</b> <i>in stock</i> <button onclick="if (coins > 99) parentNode.remove()">${name}</button>`,
    )
    .join('')}</ul><script>let coins = 0</script>${COUNTER}`;

describe('a control that the page has offered', () => {
  gate.blocks('dead-control', {
    'an empty field that takes neither words nor digits': [
      controlled('<input>', 'held'),
      '"Contact" cannot be changed',
    ],
    'a time that snaps back, although Enter sends its form': [
      controlled('<input type=time value=10:00>', 'held').replace(/if \(error\).*?;/, ''),
      '"Contact" cannot be changed',
    ],
    'the one button of a toolbar that is not wired': [toolbar(''), '"Wipe" does nothing'],
    'Edit in a row': [guardedRows('Edit'), '"Edit" does nothing'],
    'an option that rests once the row is drawn anew, while the others go on': [
      `<p id=p></p><script>let tab; function draw() { $('p').innerHTML = ['Oak', 'Elm', 'Ash'].map((name) =>
        '<button class="' + (tab ? 'used' : 'fresh') + '" onclick="pick(textContent)">' + name + '</button>').join(' ') + ' ' + (tab ?? 'No') + ' trees' }
      function pick(name) { tab = [name, tab][+(name === 'Elm') * !!tab]; draw() } draw()</script>`,
      '"Elm"',
    ],
  });
  gate.passes({
    'an empty field that takes only digits': controlled('<input>', `f.value.replace(/\\D/g, '')`),
    'a colour code that refuses what is none': controlled(
      '<input value=#aabbcc>',
      `/^#/.test(f.value) ? f.value.trim() : held`,
    ),
    'a toolbar that is wired throughout': toolbar(`onclick="pen.reset()"`),
    'icons as tabs, likewise': TABS.replaceAll(
      />(Open|Done|All)</g,
      ' id=$1><svg width=20 height=20 class=$1></svg><',
    ).replaceAll('tab.textContent', 'tab.id'),
    'Buy in a row': guardedRows('Buy'),
    'tabs that all work, whatever the class of the open one is called': TABS,
  });
});

describe('a control that rests in one of its states', () => {
  gate.passes({
    'two modes, each with a colour of its own while in force': `<p><button id=a>Spent</button> <button id=b>Earned</button></p><p id=p></p><script>
      function set(out) { $('a').className = out ? 'red' : ''; $('b').className = out ? '' : 'blue'; $('p').textContent = out ? 'Minus' : 'Plus' }
      $('a').onclick = () => set(true); $('b').onclick = () => set(false); set(true)</script>`,
    'the open one of two tabs, whose counts keep changing': `<p><button onclick="show(0)"></button> <button onclick="show(1)"></button></p><p id=p></p>
      <button onclick="done++; show(0)">Finish one</button><script>let done = 0; const tabs = document.querySelector('p').children;
      function show(tab) { $('p').textContent = ['To do', 'Finished'][tab]; tabs[0].textContent = 'Open ' + (99 - done); tabs[1].textContent = 'Done ' + done } show(0)</script>`,
    'Spin, which has another name while the wheel turns': `${COUNTER}<p><button id=s>Spin</button></p><script>let busy;
      $('s').onclick = () => { if (busy) return; busy = true; $('s').textContent = 'Drum roll'; setTimeout(() => { busy = false; $('s').textContent = 'Spin' }, 3000) }</script>`,
    'the swatch in force, among many that have no name': `${COUNTER}<p id=s></p><script>let on = 0; const hues = Array.from({ length: 24 }, (_, at) => at * 15);
      function paint() { [...$('s').children].forEach((one, at) => { one.style.outline = ['', '3px solid'][+(at === on)]; one.onclick = () => { on = at; paint() } }) }
      $('s').innerHTML = hues.map((hue) => '<button style="width: 30px; height: 30px; background: hsl(' + hue + ' 80% 50%)"></button>').join(' '); paint()</script>`,
    'an empty hole, which a mole comes out of now and then': `<p id=p>0</p><p id=h></p><script>let up = 0;
      $('h').innerHTML = '<button></button>'.repeat(6); const holes = [...$('h').children];
      function draw() { holes.forEach((one, at) => { one.textContent = 'Hole ' + 'ABCDEF'[at] + [', empty', ', mole'][+(at === up)] }) }
      holes.forEach((one, at) => { one.onclick = () => { $('p').textContent -= -(at === up); up = (up + (at === up)) % 6; draw() } }); draw()</script>`,
    'dice that can be held only once they are rolled': `<p id=d></p><button onclick="act(-1)">Roll</button><script>let faces = [0, 0, 0], held = [];
      function act(at) { faces = faces.map((face, n) => [face, n + 1][+(at < 0)]); held = [held, [at]][+(faces[at] > 0)]; draw() }
      function draw() { $('d').innerHTML = faces.map((face, at) => '<button style="opacity: ' + (1 - held.includes(at) / 3) + '">' + '?123'[face] + '</button>').join(' ');
        [...$('d').children].forEach((one, at) => { one.onclick = () => act(at) }) } draw()</script>`,
    'Stop, where the next button stops the count too': `<p id=p>0</p>${['Start', 'Stop', 'Step'].map((name) => `<button onclick="${name}()">${name}</button>`).join(' ')}
      <script>let timer; function Stop() { clearInterval(timer) } function Start() { Stop(); timer = setInterval(tick, 3000) }
      function Step() { Stop(); tick() } function tick() { $('p').textContent++ }</script>`,
    'New game, beside a board on which few moves are legal': `<label><input type=checkbox>Hints</label> <button onclick="draw()">New game</button><div id=b></div>
      <script>function draw() { $('b').innerHTML = Array.from({ length: 24 }, (_, at) => '<button>' + 'abcd'[at % 4] + (at >> 2) + '</button>').join('');
        [...$('b').children].forEach((one, at) => { one.onclick = () => one.append(['', '●'][+(at > 5)]) }) } draw()</script>`,
  });
});

/** A page that stores all it holds after every press. `favour` is what its last button does. */
const autosaving = (favour) => `<p id=p></p>${Object.entries({
  More: 'held.n++',
  Double: 'held.n += held.n + 1',
  Less: 'held.n--',
  Favour: favour,
})
  .map(([name, code]) => `<button onclick="${code}; keep()">${name}</button>`)
  .join(' ')}<script>const held = JSON.parse(localStorage.held ?? '{"n":0,"stars":0}');
  function draw() { $('p').textContent = held.n + ' and ' + held.stars + ' stars' } function keep() { localStorage.held = JSON.stringify(held); draw() } draw()</script>`;

describe('a page that stores at every press', () => {
  gate.blocks('dead-control', {
    'with a button that stores what nothing shows': [autosaving('held.star = Date.now()'), '"Favour" does nothing'],
  });
  gate.passes({
    'with buttons that all show': autosaving('held.stars++'),
    'with a button whose work shows on the next visit': `${autosaving('held.later = 1')}<script>if (held.later) document.body.append('Welcome back')</script>`,
  });
});

/** Three boxes, drawn anew from what the page holds. `change` may alter `on[at]`, and `said` is its answer. */
const boxes = (
  change,
  on = [false, false, false],
) => `<div id=u></div><p id=p>Choose</p><script>const on = ${JSON.stringify(on)}; let turns = 0;
  function draw() { $('u').innerHTML = ['Tea', 'Jam', 'Figs'].map((name, at) => '<p><label><input type=checkbox data-at=' + at + (on[at] ? ' checked>' : '>') + name + '</label>').join('') }
  $('u').onchange = ({ target: { checked, dataset: { at } } }) => { let said; ${change}; $('p').textContent = said ?? $('p').textContent; draw() }; draw()</script>`;

describe('a box that answers, and stays empty', () => {
  gate.blocks('dead-control', {
    'since it can only be cleared': [
      boxes(`if (!checked) on[at] = false; said = checked ? undefined : 'Cleared'`, [true, false, false]),
      'cannot be',
    ],
    'although it says that it was ticked': [boxes(`said = 'Added ' + ['tea', 'jam', 'figs'][at]`), 'cannot be ticked'],
    'since its label names another': [
      `<style>input, :not(:checked) + p { display: none }</style>${COUNTER}<label for=rule>Rules</label><input type=checkbox id=rules><p>Count.</p>`,
      '"Rules" does nothing',
    ],
  });
  gate.passes({
    'at a limit, with a word': boxes(`if (checked && on.includes(true)) said = 'One at most'; else on[at] = checked`),
    'at a limit, with no word': boxes(`if (!checked || !on.includes(true)) on[at] = checked`, [true, false, false]),
    'as a task that comes round again': boxes(`said = 'Next due in week ' + ++turns`),
    'with a label that works': `<style>input, :not(:checked) + p { display: none }</style>${COUNTER}<label for=rules>Rules</label><input type=checkbox id=rules><p>Count.</p>`,
  });
});

/** A form that closes as it is handed in. `done` is what comes of that after a moment. */
const closingForm = (done, label = 'Add') => `<button onclick="$('f').hidden = false">New</button><p id=p></p>
  <form id=f hidden><input id=t aria-label=Name maxlength=9><button id=b>${label}</button></form><script>$('f').onsubmit = () => { $('p').append($('t').value + ' ');
    $('f').hidden = $('b').disabled = true; $('b').textContent = 'Adding…'; setTimeout(() => { ${done} }, 300); return false }</script>`;
const TICKING = '<script>setInterval(() => document.title, 1000)</script>';

describe('a button that is disabled, and ends in dots', () => {
  gate.blocks('dead-control', {
    'when its form is opened again': [closingForm(''), '"Add" stays busy'],
    'on a page whose clock always runs': [slowSave('') + TICKING, '"Check" stays busy'],
  });
  gate.passes({
    'until its form has been closed for a moment': closingForm(`$('b').disabled = false; $('b').textContent = 'Add'`),
    'for a while, beside a clock': slowSave(`$('b').disabled = false; $('b').textContent = 'Check'`) + TICKING,
    'until an answer is chosen': `<p id=p>Question 1</p><button onclick="ask(false)">Yes</button><button id=b onclick="ask(true); $('p').textContent = 'Question ' + ++n">Next</button>
      <script>let n = 1; function ask(isOpen) { $('b').disabled = isOpen; $('b').textContent = isOpen ? 'Pick an answer…' : 'Next' }</script>`,
  });
});

const undoable = (
  options,
) => `<p id=p>3 left</p><button onclick="if (n > 0) show(n - 1, false)">Take one</button><button id=u hidden>Undo</button><script>let n = 3;
  function show(left, isUndone) { $('p').textContent = (n = left) + ' left'; $('u').hidden = isUndone } $('u').addEventListener('click', () => show(n + 1, true), ${options})</script>`;
const theme = (next) =>
  `<button aria-pressed=false onclick="ariaPressed = ${next}; $('p').textContent = ariaPressed">Night</button><p id=p>false</p>`;
const halting = (
  halted,
) => `<p id=p>0</p><p id=s></p><button id=b>Start</button><script>let timer, n = 0; $('b').onclick = () => {
  if (timer) { clearInterval(timer); $('s').textContent = 'Halted'; ${halted} } else { timer = setInterval(() => $('p').textContent = ++n, 1000); $('b').textContent = 'Pause'; $('s').textContent = '' } }</script>`;

describe('a control that is used a second time', () => {
  gate.blocks('dead-control', {
    'and has lost its listener when it is offered again': [undoable('{ once: true }'), '"Undo" works once'],
    'and has lost its listener beside a clock': [
      `<p id=p></p><button id=b>Spawn</button><script>$('b').addEventListener('click', () => $('p').append(Math.random()), { once: true })</script>${TICKING}`,
      '"Spawn" works once',
    ],
    'and stays pressed': [theme('true'), '"Night" works once'],
    'and halts, but goes on offering to': [halting(''), '"Pause" does not switch back'],
  });
  gate.passes({
    'and is offered again': undoable('{}'),
    'and is released': theme(`ariaPressed !== 'true'`),
    'and is released by its neighbour': `<p id=p>None</p><nav>${['Tea', 'Jam'].map((name) => `<button aria-pressed=false onclick="for (const one of parentNode.children) one.ariaPressed = one === this; $('p').textContent = textContent">${name}</button>`).join('')}</nav>`,
    'and halts, and offers to start': halting(`timer = 0; $('b').textContent = 'Start'`),
  });
});

/** A canvas that is drawn anew after each press. */
const swatch = (
  press,
  paint = `pen.fillStyle = colour; pen.fillRect(9, 9, 20, 20)`,
) => `<canvas id=c></canvas><button onclick="${press}; draw()">Recolour</button>
  <script>const pen = $('c').getContext('2d'); let colour = 'red'; const other = () => (colour = colour === 'red' ? 'blue' : 'red');
  function draw() { pen.clearRect(0, 0, 300, 150); ${paint} } draw()</script>`;

describe('a button beside a canvas', () => {
  gate.blocks('dead-control', {
    'that draws the same picture again': [
      swatch(`color = 'blue'`, `pen.fillRect(9, 9, 20, 20)`),
      '"Recolour" does nothing',
    ],
    'that nothing listens to, while the page moves': [
      `<style>button:hover { color: red }</style>${sky('<button>Again</button>')}`,
      '"Again" does nothing',
    ],
  });
  gate.passes({
    'that draws another picture': swatch('other()'),
    'that sets the pen before the canvas is wiped': swatch('pen.fillStyle = other()', `pen.fillRect(9, 9, 20, 20)`),
    'that changes a gradient': swatch(
      `pen.fillStyle = pen.createLinearGradient(0, 0, 9, 9); pen.fillStyle.addColorStop(0, other())`,
      `pen.fillRect(9, 9, 20, 20)`,
    ),
  });
});

describe('the one button of a dialog', () => {
  const notice = (
    press,
  ) => `<button onclick="$('d').showModal()">Help</button><dialog id=d>Rules <button onclick="${press}">Got it</button></dialog>
    <script>let open = []; onkeydown = () => 0</script>`;
  gate.blocks('dead-control', {
    'whose guard never lets it through': [notice(`if (open.length) $('d').close()`), '"Got it" does nothing'],
  });
  gate.passes({ 'that closes it': notice(`if (!open.length) $('d').close()`) });
});

describe('a flag that is left set', () => {
  const picker = (reset) => `<button onclick="if (!chosen) { chosen = true; $('d').showModal() }">Book</button>
    <dialog id=d>When? <button onclick="$('d').close(); ${reset}">Close</button></dialog><script>let chosen</script>`;
  gate.blocks('dead-control', { 'by a dialog': [picker(''), '"Book" works once'] });
  gate.passes({
    'and cleared as the dialog closes': picker('chosen = false').replace('id=d', 'id=d onclose="chosen = false"'),
  });
});

describe('a button beside a title that is edited in place', () => {
  const titled = (press) => `<button id=h onclick="hidden = true; $('t').hidden = false; $('t').focus()">Plan</button>
    <input id=t hidden aria-label=Title maxlength=9 onblur="hidden = true; $('h').hidden = false; $('h').textContent = value || 'Plan'"><p style="height: 40px"></p>
    <button style="position: fixed; top: 200px" onclick="${press}">Hide preview</button><p id=p>Preview</p>`;
  gate.blocks('dead-control', {
    'that only ends the edit': [titled(`$('p').hidden = $('p').hidden`), '"Hide preview" does nothing'],
  });
  gate.passes({ 'that works': titled(`$('p').hidden = !$('p').hidden`) });
});

describe('a box that follows the others', () => {
  const all = (
    name,
  ) => `<div>${['Tea', 'Jam'].map((one) => `<label><input type=checkbox class=one>${one}</label>`).join('')}</div><label><input type=checkbox id=all>${name}</label>
    <script>onchange = () => { $('all').checked = [...document.querySelectorAll('.one')].some((one) => one.checked) }</script>`;
  gate.blocks('dead-control', { 'and offers to select them': [all('Select all'), '"Select all" cannot be'] });
  gate.passes({ 'and only tells of them': all('Under way') });
});

describe('a toggle button that stores what the page holds', () => {
  const packed = (next) =>
    `<button id=b aria-pressed=false onclick="on = ${next}; localStorage.held = JSON.stringify([on, Math.random()]); ariaPressed = on">Packed</button><script>let on = false</script>`;
  gate.blocks('dead-control', { 'and never turns on': [packed('!!on'), '"Packed" cannot be switched on'] });
  gate.passes({ 'and turns on and off': packed('!on') });
});
