import { describe, expect, test } from 'vitest';
import { app, errorsOf, rulesOf, useRecordedGate } from '../support/gate.js';

const gate = useRecordedGate('rules');
const ADD = `<p><button onclick="$('n').textContent++">Add</button> <b id=n>0</b></p>`;

describe('page-error and console-error', () => {
  gate.blocks('page-error', {
    'a rejection after a timer': [
      `<button onclick="new Promise((go) => setTimeout(go, 300)).then(() => JSON.parse('{'))">Go</button>`,
      'SyntaxError',
    ],
    'a game whose camera is no device': [
      `<button onclick="game.view.camera.x++">Pan</button><script>const game = {}</script>`,
      "reading 'camera'",
    ],
    'an error in a worker': [
      {
        'index.html': app(`<button onclick="new Worker('w.js').postMessage(1)">Go</button>`),
        'w.js': 'onmessage = () => missing()',
      },
      'missing',
    ],
  });
  gate.blocks('console-error', {
    'a logged error': [`<button onclick="console.error('Bad state', { level: 2 })">Go</button>`, 'Bad state'],
  });
  gate.passes({
    'a warning': `${ADD}<script>console.warn('Old browser')</script>`,
    'a page that counts on a voice': `<button onclick="say()">Say</button><script>function say() { const words = new SpeechSynthesisUtterance('Hi');
      words.voice = speechSynthesis.getVoices()[0]; words.lang = words.voice.lang; speechSynthesis.speak(words) }</script>`,
    'a missing camera': `<button onclick="navigator.mediaDevices.getUserMedia({ video: true }).catch((e) => console.error(e))">Film</button>
      <button onclick="navigator.mediaDevices.getUserMedia({ audio: true })">Record</button>`,
    'a recorder that never got its stream': `<button onclick="try { new MediaRecorder(stream) } catch (e) { console.error('No recorder', e) }">Record</button>
      <script>var stream; navigator.mediaDevices.getUserMedia({ video: true }).then((s) => { stream = s }, () => {})</script>`,
    'a complaint about text that is no JSON': `<textarea id=t aria-label=Data></textarea><button onclick="try { JSON.parse($('t').value) } catch (e) { console.error('Invalid', e); alert('Check it') }">Read</button>`,
    'a rejection that is handled late': `${ADD}<script>const late = Promise.reject(1); Promise.resolve().then(() => late.catch(() => {}))</script>`,
    'a page with its own Node, Map and scrollX': `${ADD}<script>class Node {} class Map {} const Set = 1, Promise = 2; var scrollX = -9999; function getComputedStyle() {}</script>`,
  });
});

describe('resource and blank', () => {
  gate.blocks('resource', {
    'a link to a missing page': ['<a href=rules.html>Rules</a>', '/rules.html does not load'],
  });
  gate.blocks('blank', {
    'a canvas that stays empty': ['<canvas width=300 height=300></canvas>', 'never shows'],
    'a screen with nothing on it': [
      `<main id=m><button onclick="$('m').hidden = true">Start</button></main>`,
      'goes blank',
    ],
  });
  gate.passes({
    'a missing favicon, and a link out of the folder': `<link rel=icon href=favicon.png><a href="../../gallery.html">Back</a>`,
    'an address that the user typed': `<input id=u type=url aria-label=Picture><button onclick="$('i').src = $('u').value.split('/').pop() || 'data:,'">Show</button><img id=i alt="">`,
    'a page that shows after a splash': `<body><script>setTimeout(() => document.body.append('Ready'), 3000)</script>`,
    'a page that is only a drawing': `<canvas id=c></canvas><script>requestAnimationFrame(() => $('c').getContext('2d').fillRect(9, 9, 9, 9))</script>`,
    'an animation that ends on nothing': `<style>@keyframes go { to { opacity: 0 } }</style><p style="height:200px;animation:go 3s forwards">Going</p>`,
  });
});

const dialog = (
  level,
) => `<button onclick="show(true)">Help</button><div id=shade hidden onclick="show(false)" style="position:fixed;inset:0;background:#000c;pointer-events:auto;z-index:${level}"></div>
  <div id=d role=dialog hidden style="position:fixed;inset:30%;background:#fff;pointer-events:auto;z-index:5"><button onclick="show(false)">Close</button></div>
  <script>function show(open) { $('d').hidden = $('shade').hidden = !open; document.body.style.pointerEvents = open ? 'none' : '' }</script>`;

describe('blocked-control', () => {
  gate.blocks('blocked-control', {
    'under an empty canvas': [
      `${ADD}<canvas id=confetti style="position:fixed;inset:0;width:100%;height:100%"></canvas>`,
      '#confetti takes the click',
    ],
    'under the clear edge of a readout, beside a twin that works': [
      `<p><button onclick="step(-1)">Slower</button> <output id=bpm style="position: relative; display: inline-block; padding: 9px 90px 9px 0; margin-right: -90px">99</output>
      <button onclick="step(1)">Faster</button></p><script>function step(by) { $('bpm').value = +$('bpm').value + by }</script>`,
      '#bpm takes the click',
    ],
    'under a layer that only a phone has': [
      `<style>@media (max-width: 500px) { #drawer { position: fixed; inset: 0; opacity: 0; background: #000 } }</style>${ADD}<div id=drawer></div>`,
      '#drawer',
    ],
    'on a board under a faded overlay': [
      `<div id=board><div class=cell>a</div><div class=cell>b</div></div><div id=pick style="position:fixed;inset:0;background:#000;opacity:0"></div><script>$('board').onclick = (e) => e.target.append('x')</script>`,
      '#pick takes the click',
    ],
    'under a tint that was meant to lie behind': [
      `<section style="position:relative"><div id=glow style="position:absolute;inset:0;background:linear-gradient(#f002,#00f2)"></div>${ADD}</section>`,
      'the empty layer #glow lies over it',
    ],
    'in a dialog under its own backdrop': [dialog(9), 'the empty layer #shade lies over it'],
    'that lets clicks through': [`<div style="pointer-events:none">${ADD}</div>`, 'fall through'],
    'under a veil that comes after it was used': [
      `${ADD}<button onclick="$('v').style.cssText = 'position:fixed;inset:0;background:#fff'; $('ok').hidden = false">Help</button>
       <div id=v><button id=ok hidden onclick="$('v').style.opacity = 0">Close</button></div>`,
      '#v takes the click',
    ],
  });
  gate.passes({
    'an empty box for toasts': `${ADD}<div role=region aria-label=Notifications><ol tabindex=-1 style="position:fixed;top:0;margin:0;width:100%;height:99px"></ol></div>`,
    'a dialog over its backdrop': dialog(1),
    'a tint behind a start panel': `<main style="position:relative;height:200px">${ADD}<div id=t style="position:absolute;inset:0;background:#0004"></div>
      <input style="position:absolute;top:99px" aria-label=Code oninput="$('t').hidden = value === 'secret'"></main>`,
    'a board that can be locked': `<button onclick="$('b').style.pointerEvents = 'none'; this.remove()">Start the lock</button><div id=b>${ADD}</div>`,
    'a board whose lock restyles it': `<style>.pinned { pointer-events: none }</style><button onclick="b.className = 'pinned'; b.onclick = null; this.remove()">Lock</button>
      <button id=b class=free>Node</button><p id=p></p><script>b.onclick = () => p.append('+')</script>`,
    'a closed drawer': `${ADD}<nav style="position:fixed;top:0;left:100%;width:200px"><button>Never wired, never seen</button></nav>`,
    'a clear layer that closes a menu': `${ADD}<button onclick="$('c').hidden = false">Menu</button><div id=c hidden style="position:fixed;inset:0" onclick="this.hidden = true"></div>`,
    'a layer that goes after a while': `${ADD}<div id=c style="position:fixed;inset:0"></div><script>setTimeout(() => $('c').remove(), 4000)</script>`,
    'an end screen': `${ADD}<button onclick="$('end').hidden = false">Give up</button><div id=end hidden style="position:fixed;inset:0;background:#000a">Game over</div>`,
  });
});

describe('broken-text', () => {
  gate.blocks('broken-text', {
    'NaN from an optional field that is left empty': [
      `<button onclick="$('d').showModal()">New goal</button><p id=p></p><dialog id=d><form method=dialog onsubmit="$('p').textContent = 'Put by: ' + parseFloat($('s').value)">
        <label>Name <input required></label> <label>Savings (optional) <input id=s type=number></label> <button>Create</button></form></dialog>
      <script>$('d').onclose = () => $('s').form.reset()</script>`,
      'NaN',
    ],
    'for an emptied field': [
      `<input id=a type=number value=3 aria-label=Km oninput="$('p').textContent = parseFloat(this.value) * 2 + 'km'"><p id=p></p>`,
      'NaNkm',
    ],
    'in a field': [
      `<input id=a readonly aria-label=Result><button onclick="$('a').value = {}">Go</button>`,
      '[object Object]',
    ],
    'on a canvas': [
      `<canvas id=c></canvas><script>let score; $('c').getContext('2d').fillText('Score: ' + ++score, 9, 20)</script>`,
      'Score: NaN',
    ],
    'on a page that tests for undefined': [
      `<button onclick="if (typeof x === 'undefined') this.textContent = [][0] + ''">Go</button>`,
      'undefined',
    ],
  });
  gate.passes({
    'prose, code and answers about these words': `<p>In JavaScript, undefined is not NaN.</p><code id=c></code><button onclick="$('c').textContent = 0 / 0; this.textContent = ['undefined', 'null'][0]">Reveal</button>`,
    'words in a field that gave no hint of wanting a number': `<input id=a value=x1 aria-label=A><button onclick="$('p').textContent = $('a').value === 'x1' || $('a').value * 2">Go</button><p id=p></p>`,
    'a sample of code in a field': `<textarea id=t aria-label=Code></textarea><script>$('t').value = 'if (a < b) {\\n  return undefined;\\n}'</script>`,
    'a refusal of made-up JSON that quotes its error': `<textarea id=t aria-label=JSON></textarea>
      <button onclick="try { JSON.parse($('t').value).nodes.at(0) } catch (e) { alert('Invalid: ' + e.message) }">Import</button>`,
    'NaN among random letters': `<button onclick="$('p').textContent = 'q&N' + 'aNcE'">Password</button><p id=p></p>`,
    'a rate before the first tick': `<p id=p></p><script>let n = 0; const draw = () => { $('p').textContent = n / n }; draw(); setInterval(() => { n++; draw() }, 500)</script>`,
  });
});

describe('overflow and font', () => {
  gate.blocks('overflow', {
    'on a late screen, only beside a scrollbar': [
      `<style>body { margin: 0 }</style><main id=m></main><script>const screens = { home: ['hours', 'guide'], hours: [], guide: ['gallery'], gallery: [] };
       function go(name) { $('m').innerHTML = screens[name].map((to) => '<button onclick="go(this.textContent)">' + to + '</button>').join('') + (name === 'gallery' ? '<p style="width:100vw;height:2000px">Art' : '<p>Museum') } go('home')</script>`,
      'on a desktop',
    ],
    'without a viewport tag': [{ 'index.html': '<!doctype html><div style="width:600px">Wide</div>' }, 'on a phone'],
  });
  gate.passes({
    'a slide that is wide only on its way in': `<style>@keyframes in { from { translate: 100vw } }</style><p style="animation:in 2s">Hello</p>`,
    'a page that lays itself out once, by script': `<div id=d>Board</div><script>$('d').style.width = innerWidth - 40 + 'px'</script>`,
    'a number that only endless pressing gives': `<h1 id=d style="font-size:40px">7</h1><button onclick="$('d').textContent += 777">7</button>`,
    'a face made of system fonts': `<style>@font-face { font-family: Own; src: local('No Such Font') } p { font-family: Own, serif }</style><p>Text</p>`,
  });
});

describe.concurrent('warnings and settings', () => {
  test('what is hard to read or tap warns, and does not fail', async () => {
    const result = await gate.check(
      `<style>html { overflow-x: hidden }</style><p style="font:8px Fancy Hand">Small print</p><img src="data:,"><p style="width:500px">Cut</p>
       <button style="width:16px;height:16px" onclick="this.remove()">x</button><script>console.warn('Careful')</script>`,
      { settings: { rules: { accessibility: 'warning' } } },
    );
    expect(result.verdict).toBe('pass');
    expect(rulesOf(result.findings).sort()).toEqual([
      'accessibility',
      'console-warning',
      'cut-off',
      'tap-target',
      'tiny-text',
      'undeclared-font',
    ]);
  });

  test('a control below the fold of a page that does not scroll warns, and is still tried', async () => {
    const { findings } = await gate.check(
      `<style>body { overflow: hidden }</style>${ADD}<p style="height:800px"></p><button onclick="missing()">Start</button>`,
      { settings: { rules: { 'tap-target': 'off', clipped: 'off' } } },
    );
    expect(findings).toMatchObject([
      { rule: 'page-error' },
      { rule: 'cut-off', message: expect.stringContaining('"Start"'), widths: [320, 599] },
    ]);
  });

  const faulty = `<aside class=ad><button>Offer</button></aside><script>console.error('Noisy library'); console.warn('Careful')</script>`;
  test.each([
    [{}, ['console-error', 'dead-control']],
    [{ rules: { 'dead-control': 'warning', 'console-error': 'off', 'console-warning': 'error' } }, ['console-warning']],
    [{ ignore: [{ selector: '.ad' }] }, ['console-error']],
    [{ ignore: [{ message: 'Noisy' }, { rule: 'overflow', selector: '.ad' }] }, ['dead-control']],
  ])('with %j the errors are %j', async (settings, rules) => {
    expect(rulesOf(errorsOf(await gate.check(faulty, { settings }))).sort()).toEqual(rules);
  });

  test('an ignore that is no selector is named', async () => {
    await expect(gate.check(faulty, { settings: { ignore: [{ selector: 'a[' }] } })).rejects.toThrow(
      '"a[" in gate.ignore is not a CSS selector',
    );
  });
});

describe('what is left over a control', () => {
  const MORE = `<button onclick="this.ariaPressed = this.ariaPressed !== 'true'">More</button>`;
  const help = (
    close,
    backdrop = '',
  ) => `${MORE}<button onclick="$('d').hidden = $('shade').hidden = false">Help</button>
    <div id=shade hidden ${backdrop} style="position: fixed; inset: 0; z-index: 1; background: #0008"></div>
    <div id=d hidden style="position: fixed; top: 99px; z-index: 2; background: white">Rules <button onclick="$('d').hidden = true; ${close}">Close</button></div>`;
  const hero = (glow) => `<style>header { position: relative; background: beige; padding: 20px }
    header::before { content: ""; position: absolute; inset: 0; background: linear-gradient(#0000, #0002); ${glow} }</style><header>${MORE}</header>`;
  const panel = (box) => `<div style="position: relative; height: 200px">${MORE}
    <div style="position: absolute; ${box}; display: flex; align-items: end"><button onclick="this.nextSibling.data = 'Fed'">Feed</button> </div></div>`;
  gate.blocks('blocked-control', {
    'a backdrop that Close leaves behind': [help(''), '"Close" leaves its backdrop behind'],
    'the glow of the box around it': [hero(''), '"More" looks usable'],
    'the clear box around other controls': [panel('inset: 0'), '"More" looks usable'],
  });
  gate.passes({
    'a backdrop that goes a moment after its dialog': help(`setTimeout(() => $('shade').hidden = true, 3000)`),
    'a backdrop that goes at a click': help('', 'onclick="hidden = true"'),
    'a glow that lets clicks through': hero('pointer-events: none'),
    'a box of controls beside it': panel('bottom: 0'),
    'a clear start screen': panel('inset: 0').replace(`this.nextSibling.data = 'Fed'`, 'parentNode.remove()'),
  });
});

describe('a number that a form may do without', () => {
  const goals = (
    saved,
  ) => `<form onsubmit="if ($('t').value && $('goal').value) { $('p').append($('t').value + ' lacks ' + ($('goal').value - ${saved}) + '. '); reset() } return false">
    <input id=t aria-label=Name maxlength=9><input id=goal type=number aria-label=Goal><input id=has type=number aria-label=Saved><button>Add</button></form><p id=p></p>`;
  gate.blocks('broken-text', { 'that is read as NaN': [goals(`parseFloat($('has').value)`), 'lacks NaN'] });
  gate.passes({ 'that is read as 0': goals(`(parseFloat($('has').value) || 0)`) });
});
