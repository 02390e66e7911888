// Controls that work through the browser, and leave the markup as it was.
import { describe } from 'vitest';
import { useRecordedGate } from '../support/gate.js';

const gate = useRecordedGate('unseen-effects', 12);

const tool = (setUp, press) => `<button id=b>Go</button> <button onclick="textContent++">1</button><p id=p>Some text</p>
  <script>let n = 0; ${setUp}; $('b').onclick = async () => { ${press} }</script>`;

const waitsFor = (answer, setUp = '') =>
  tool(
    setUp,
    `$('b').disabled = true; $('b').textContent = 'Asking…';
    $('p').textContent = await ${answer}.then(() => 'Yes', () => 'No'); $('b').disabled = false; $('b').textContent = 'Go'`,
  );

const STREAM = 'const { stream } = new AudioContext().createMediaStreamDestination()';
const STYLE = `const style = document.head.appendChild(document.createElement('style'))`;
const ADOPTED = 'const sheet = new CSSStyleSheet(); document.adoptedStyleSheets = [sheet]';

describe('what the browser holds for a page', () => {
  gate.saysNothing('dead-control', {
    'a notification': tool('', `if (await Notification.requestPermission() === 'granted') new Notification('Hi')`),
    'a badge': tool('', 'navigator.setAppBadge(++n)'),
    'a cache': tool('', `(await caches.open('a')).put('/' + ++n, new Response('x'))`),
    'a database that is dropped': tool('', `indexedDB.deleteDatabase('a')`),
    'a file of its own': tool(
      '',
      `const file = await (await navigator.storage.getDirectory()).getFileHandle('a', { create: true }); (await file.createWritable()).close()`,
    ),
    'a stream of events that is closed': tool(`const feed = new EventSource('data:text/event-stream,')`, 'feed.close()'),
    'a muted track': tool(`${STREAM}; const [track] = stream.getTracks()`, 'track.enabled = !track.enabled'),
    'a recorder': tool(`${STREAM}; const tape = new MediaRecorder(stream)`, `tape[++n % 2 ? 'start' : 'stop']()`),
    'sound that is resumed': tool('const audio = new AudioContext(); audio.suspend()', 'audio.resume()'),
    'a selection': tool('', `getSelection().selectAllChildren($('p'))`),
    'a highlight': tool('', `const all = new Range(); all.selectNode($('p')); CSS.highlights.set('hit', new Highlight(all))`),
  }); // prettier-ignore

  gate.blocks('dead-control', {
    'a button that only resumes sound which is running': [tool('const audio = new AudioContext()', 'audio.resume()'), 'does nothing'],
    'a button that only reads the selection': [tool('', 'n = String(getSelection())'), 'does nothing'],
  }); // prettier-ignore
});

describe('an answer that nobody is there to give', () => {
  gate.saysNothing('dead-control', {
    'consent to notifications': waitsFor('Notification.requestPermission()'),
    'a model to download': waitsFor(`Translator.create({ sourceLanguage: 'en', targetLanguage: 'ko' })`),
    'a service worker': waitsFor('navigator.serviceWorker.ready', `navigator.serviceWorker.register('worker.js')`),
  });
  gate.passes({
    'a question for a model of speech': waitsFor(`SpeechRecognition.available({ langs: ['en-US'], processLocally: true })`),
  }); // prettier-ignore
  gate.blocks('page-error', {
    'a slip behind the consent': [tool('', `if (await Notification.requestPermission() === 'granted') notify()`), 'notify'],
  }); // prettier-ignore
});

const GROWS = '<style>@keyframes grow { 50% { scale: 2 } } .grows { animation: grow .5s }</style>';

describe('an animation', () => {
  gate.saysNothing('dead-control', {
    'that is played again by its class': GROWS + tool(`$('p').className = 'grows'`, `$('p').className = ''; $('p').offsetWidth; $('p').className = 'grows'`),
    'that is played again by a script': tool(`const fade = $('p').animate({ opacity: 0.9 }, 900); fade.finish()`, 'fade.play()'),
    'in a drawing': `<svg><circle r=9><animate id=a attributeName=cx to=99 dur=1s begin=indefinite /></svg>` + tool('', `$('a').beginElement()`),
  }); // prettier-ignore

  gate.blocks('dead-control', {
    'whose class is only put on again': [GROWS + tool(`$('p').className = 'grows'`, `$('p').className = 'grows'`), 'does nothing'],
    'that comes with every redrawing': [GROWS + tool(`const draw = () => $('p').innerHTML = '<b class=grows>Text</b>'; draw()`, 'draw()'), 'does nothing'],
  }); // prettier-ignore
});

const toggles = (property, value) => tool('', `$('p').style.${property} = ++n % 2 ? '${value}' : ''`);

describe('what only a picture shows', () => {
  gate.saysNothing('dead-control', {
    'a property that the probe does not read': toggles('textEmphasis', 'dot'),
    'the same, far down the page': `<style>#p { margin-top: 2000px }</style>${toggles('textEmphasis', 'dot')}`,
    'a first letter': `<style>.on::first-letter { color: red }</style>${tool('', `$('p').classList.toggle('on')`)}`,
    'a frame of another origin': `<iframe id=f sandbox=allow-scripts srcdoc="<p id=p>0</p><script>onmessage = () => p.textContent++</script>"></iframe>${tool('', `$('f').contentWindow.postMessage(1, '*')`)}`,
  }); // prettier-ignore

  gate.blocks('dead-control', {
    'a button with a hover and a focus ring': [`<style>button:hover, button:focus { background: gold } body:focus-within { background: ivory }</style>${toggles('colour', 'red')}`, 'does nothing'],
    'a button beside a spinner': [`${GROWS}<p style="animation: grow 1s infinite">*</p>${toggles('colour', 'red')}`, 'does nothing'],
  }); // prettier-ignore
});

const slides = (
  property,
) => `<input type=range id=s aria-label=Amount value=0 max=20><output id=o>0</output><p id=p style="display: flex"><i>a b</i><i>c</i></p><p id=q>Preview</p>
  <script>$('s').oninput = () => { $('o').value = $('s').value; $('q').textContent = 'Preview'; $('p').style.${property} = $('s').value + 'px' }</script>`;

describe('a slider that only restyles', () => {
  gate.saysNothing('dead-control', {
    'a gap': slides('gap'),
    'an outline of letters': slides('webkitTextStrokeWidth'),
  });
  gate.blocks('dead-control', { 'by a property that does not exist': [slides('gaps'), 'nothing but itself'] });
});

describe('style sheets', () => {
  gate.saysNothing('dead-control', {
    'a style element that is rewritten': tool(STYLE, `style.textContent = ++n % 2 ? 'p { color: navy }' : ''`),
    'an adopted sheet': tool(ADOPTED, `sheet.replaceSync(++n % 2 ? 'p { color: navy }' : '')`),
    'a rule that is edited': tool(`${STYLE}; style.append('p {}')`, `style.sheet.cssRules[0].style.color = ++n % 2 ? 'navy' : ''`),
    'a rule that is added': tool(STYLE, `style.sheet.insertRule('p { font-size: ' + (20 + n) + 'px }', n++)`),
  }); // prettier-ignore

  gate.blocks('dead-control', {
    'a rule that selects nothing': [tool(ADOPTED, `sheet.replaceSync('.none' + ++n + ' { color: navy }')`), 'does nothing'],
    'a rule with a misspelt property': [tool(STYLE, `style.textContent = ++n % 2 ? 'p { colour: navy }' : ''`), 'does nothing'],
  }); // prettier-ignore
});

const says = (claim, deed) => `<input id=t aria-label=Note><button id=b>Save</button><p id=p></p>
  <script>$('b').onclick = async () => { ${deed}; $('p').textContent = '${claim}' }</script>`;

describe('a success that is true', () => {
  gate.saysNothing('false-success', {
    'a save to a cache': says('Saved', `await (await caches.open('a')).put('/note', new Response($('t').value))`),
    'a save to the address, of an empty text too': says('Saved', `location.hash = encodeURIComponent($('t').value)`),
    'a notification that is sent': says('Notification sent!', `await Notification.requestPermission(); new Notification($('t').value)`),
  }); // prettier-ignore
  gate.blocks('false-success', { 'and not one that only opens the cache': [says('Saved', `await caches.open('a')`), 'nothing was stored'] }); // prettier-ignore
});
