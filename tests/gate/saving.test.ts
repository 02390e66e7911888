import { describe } from 'vitest';
import { useRecordedGate } from '../support/gate.js';

const gate = useRecordedGate('saving');

/** A list of notes. Each test gives it its own way to load and to save. */
const notes = ({
  load = `JSON.parse(localStorage.notes ?? '[]')`,
  save = `localStorage.notes = JSON.stringify(notes)`,
  says = 'Saved',
  start = 'draw()',
}) => `
  <input id=t aria-label=Note maxlength=20><button id=add>Save</button><p id=s></p><p id=list></p>
  <script>
    let notes = ${load};
    const draw = () => { $('list').textContent = notes.join(', ') };
    $('add').onclick = () => { if (!$('t').value) return; notes.push($('t').value); $('t').value = ''; ${save}; $('s').textContent = '${says}'; draw() };
    ${start};
  </script>`;

/** A list of tasks, with what follows a tick. */
const tasks = (afterTick) => `<input id=t aria-label=Task maxlength=20><button id=add>Add</button><ul id=u></ul><script>
  const tasks = JSON.parse(localStorage.tasks ?? '[]');
  const draw = () => { $('u').innerHTML = tasks.map(({ text, done }, i) => '<li><label><input type=checkbox onchange="tick(' + i + ')"' + (done ? ' checked>' : '>') + text + '</label>').join('') };
  const save = () => { localStorage.tasks = JSON.stringify(tasks); draw() };
  function tick(i) { tasks[i].done = !tasks[i].done; ${afterTick} }
  $('add').onclick = () => { if ($('t').value && tasks.length < 3) tasks.push({ text: $('t').value }); $('t').value = ''; save() }; draw()</script>`;

/** Counts drinks, and stores them all. */
const drinks = (load, read = 'drinks') => `<button id=b>Drink</button><p id=n></p><script>
  const saved = JSON.parse(localStorage.${read} ?? '{}'), log = ${load} ?? [];
  const draw = () => { $('n').textContent = 150 * log.length + ' ml' }; draw();
  $('b').onclick = () => { log.push(150); localStorage.drinks = JSON.stringify({ log }); draw() }</script>`;

/** A list that starts empty, and is stored whenever a row is removed. */
const guests = (
  afterEntry,
) => `<input id=t aria-label=Guest maxlength=20><button id=add>Add</button><ul id=u></ul><script>
  const guests = JSON.parse(localStorage.guests ?? '[]');
  const draw = () => { $('u').innerHTML = guests.map((name, i) => '<li><b>' + name + '</b> <button onclick="guests.splice(' + i + ', 1); save()">Remove</button>').join('') };
  const save = () => { localStorage.guests = JSON.stringify(guests); draw() };
  $('add').onclick = () => { if ($('t').value && guests.length < 3) guests.push($('t').value); $('t').value = ''; ${afterEntry} }; draw()</script>`;

const doors = [...'ABCDEFGHIJKLMNOP']
  .map((name) => `<button onclick="$('room').textContent = 'Room ${name}'">Door ${name}</button>`)
  .join('');

describe('lost-state', () => {
  gate.blocks('lost-state', {
    'what is never read back': [notes({ load: '[]', says: '' }), 'never reads "notes" back'],
    'what is overwritten on load': [
      notes({ load: `(localStorage.notes = '[]', JSON.parse(localStorage.notes))` }),
      'overwrites "notes" as it loads',
    ],
    'what is read, and dropped at the next save': [
      `<button onclick="this.remove(); $('m').hidden = false; localStorage.notes = JSON.stringify(notes)">Open</button><main id=m hidden>${notes({ load: '(localStorage.notes, [])' })}</main>`,
      'then writes "notes" without it',
    ],
    'what is dropped by the next entry, on a page with more doors than are tried': [
      `<input id=t aria-label=Note maxlength=20><button id=add>Save</button><p id=list></p><nav>${doors}</nav><p id=room></p><script>
       const notes = JSON.parse(localStorage.notes ?? '[]').items ?? [];
       $('add').onclick = () => { if (!$('t').value) return; notes.push($('t').value); localStorage.notes = JSON.stringify(notes);
         $('list').textContent = notes.join(', '); $('t').value = ''; $('add').className = 'used' }</script>`,
      'then writes "notes" without it',
    ],
    'what it cannot read back and logs as not loaded, beside a picture that is blocked': [
      `<img src="https://pictures.example/a.png" alt=""><button id=b onclick="likes.add(1); localStorage.likes = JSON.stringify(likes); draw()">Like</button><script>
       let likes = new Set(); try { likes = new Set(JSON.parse(localStorage.likes ?? '[]')) } catch { console.error('Failed to load the likes') }
       function draw() { $('b').textContent = likes.size ? 'Liked' : 'Like' } draw()</script>`,
      'What the page stored breaks it',
    ],
    'what is read but not drawn': [notes({ start: '' }), 'stored, but not shown again'],
    'a text that is never put back': [
      `<textarea id=t aria-label=Note></textarea><button onclick="localStorage.note = $('t').value; $('s').textContent = 'Saved'">Save</button><p id=s></p><script>const note = localStorage.note</script>`,
      'stored, but not shown again',
    ],
    'what breaks the next load': [notes({ save: 'localStorage.notes = notes' }), 'breaks it after a reload'],
    'a set that was stored as {}': [
      notes({
        load: `Array.from(JSON.parse(localStorage.notes ?? '[]'))`,
        save: 'localStorage.notes = JSON.stringify(new Set(notes))',
      }),
      'not in what the page stored',
    ],
    'a choice that is written under one name and read under another': [
      `<style>.dark { background: #222 }</style><button onclick="localStorage.setItem('app-theme', document.body.classList.toggle('dark'))">Theme</button>
       <script>if (localStorage.getItem('app_theme') === 'true') document.body.classList.add('dark')</script>`,
      'writes localStorage:app-theme but reads localStorage:app_theme',
    ],
    'a count that goes to another storage': [
      `<button id=b>Tap</button><p id=n></p><script>let n = +localStorage.getItem('taps'); $('n').textContent = n;
       $('b').onclick = () => { $('n').textContent = ++n; sessionStorage.setItem('taps', n) }</script>`,
      'writes sessionStorage:taps but reads localStorage:taps',
    ],
    'a choice that is stored and not put back': [
      `<select aria-label=Size onchange="localStorage.size = this.value"><option>S<option>L</select><script>const size = localStorage.size</script>`,
      'What the list "Size" did is gone after a reload',
    ],
    'a text that is saved without a word, and not put back': [
      `<textarea id=t aria-label=Note></textarea><button onclick="localStorage.note = $('t').value">Save</button><script>$('t').text = localStorage.note</script>`,
      'stored, but not shown again',
    ],
    'an entry that shows only in a closed panel, and is read from another key': [
      `<input id=t aria-label=Name><button onclick="localStorage.filter = kept = $('t').value; $('t').value = ''">Keep</button>
       <button onclick="$('p').textContent = $('p').textContent ? '' : kept">History</button><p id=p></p><script>let kept = localStorage.filters ?? '-'</script>`,
      'writes localStorage:filter but reads localStorage:filters',
    ],
    'a form that stores the old values': [
      `<form id=f><input name=city aria-label=Name value=Oslo><button>Save</button></form><p id=s></p><script>const kept = JSON.parse(localStorage.kept ??= '{"city":"Oslo"}');
       $('f').onsubmit = () => { localStorage.kept = JSON.stringify(kept); $('s').textContent = 'Saved'; return false }</script>`,
      'not in what the page stored',
    ],
    'a tick that is left out of what it stores': [
      tasks('localStorage.tasks = JSON.stringify(tasks.map(({ text }) => ({ text }))); draw()'),
      'not in what the page stored',
    ],
    'a button that stays "Saved", and stores a set as {}': [
      `<button id=b onclick="kept.has(1) ? kept.delete(1) : kept.add(1); localStorage.kept = JSON.stringify(kept); draw()"></button><script>
       const kept = new Set(Array.from(JSON.parse(localStorage.kept ?? '[]'))), draw = () => { $('b').textContent = kept.has(1) ? 'Saved' : 'Save' }; draw()</script>`,
      'not in what the page stored',
    ],
    'a theme under another key, beside fields that were typed in': [
      `<style>.dark { background: #222; color: #fff } input:not(:placeholder-shown) { color: red }</style><input aria-label=Name placeholder=Name oninput="className = 'used'">
       <button onclick="localStorage.setItem('app-theme', document.body.classList.toggle('dark'))">Apply theme</button>
       <script>if (localStorage.getItem('app_theme') === 'true') document.body.classList.add('dark')</script>`,
      'writes localStorage:app-theme but reads localStorage:app_theme',
    ],
    'a count that is read, and begun anew all the same': [drinks('saved.logs'), 'then writes "drinks" without it'],
    'a drawing that is read, and begun anew all the same': [
      `<canvas id=c width=300 height=300 style="border: 1px solid"></canvas><p id=n></p><script>const saved = JSON.parse(localStorage.dots ?? '[]');
       const dots = saved.length === 900 ? saved : Array(9).fill(false);
       function draw() { dots.forEach((is, at) => is && $('c').getContext('2d').fillRect(at % 3 * 100, (at / 3 | 0) * 100, 99, 99)); $('n').textContent = 'Painted: ' + dots.filter(Boolean).length } draw();
       $('c').onclick = ({ offsetX, offsetY }) => { dots[(offsetY / 100 | 0) * 3 + (offsetX / 100 | 0)] = true; localStorage.dots = JSON.stringify(dots); draw() }</script>`,
      'then writes "dots" without it',
    ],
    'an entry that is only counted, and is read from another key': [
      `<input id=t aria-label=Wish><button onclick="$('n').textContent = wishes.push($('t').value); localStorage.wish = JSON.stringify(wishes); $('t').value = ''">Add</button>
       <p id=n></p><script>const wishes = JSON.parse(localStorage.wishes ?? '[]'); $('n').textContent = wishes.length</script>`,
      'writes localStorage:wish but reads localStorage:wishes',
    ],
    'a count whose number also stands elsewhere': [
      `<button onclick="$('p').hidden = !$('p').hidden">Prices</button><p id=p hidden>150 ml</p>${drinks('saved.log', 'water')}`,
      'never reads "drinks" back',
    ],
    'an entry that is stored only when another is removed': [
      guests('draw()'),
      'stores that list, but without this change',
    ],
    'a tick that is stored only with the next entry': [tasks('draw()'), 'only along with a later change'],
  });
  gate.warns('lost-state', {
    'a chat that only passes its lines through storage': [
      `<input id=t aria-label=Message><button onclick="localStorage.bus = (localStorage.bus ?? '') + $('t').value; $('p').append($('t').value); $('t').value = ''">Go</button><p id=p></p>`,
      'may not mean to show it again',
    ],
  });
  gate.passes({
    'an answer on the second page of a form, which is typed over': `<main id=m></main><p id=s></p><nav>${doors}</nav><p id=room></p>
      <button onclick="at = Math.min(at + 1, 2); draw()">Forward</button><script>let at = 0; const answers = JSON.parse(localStorage.answers ?? '{}');
      function keep(text) { answers[at] = text; localStorage.answers = JSON.stringify(answers); $('s').textContent = 'Saved' }
      function draw() { $('m').innerHTML = at ? '<textarea aria-label="Note ' + 'ABC'[at] + '" oninput="keep(value)">' + (answers[at] ?? '') + '</textarea>' : 'Welcome' } draw()</script>`,
    'a choice that is not kept, beside a timer that stores something else': `<select aria-label=Shape><option>Cube<option>Ball</select>
      <script>let beat = +localStorage.beat || 0; setInterval(() => { localStorage.beat = ++beat }, 40)</script>`,
    'a deck that opens on its first card, and counts the rest': `<input id=t aria-label=Word><button onclick="add()">Add</button><p id=card></p><p id=n></p>
      <script>const cards = JSON.parse(localStorage.cards ?? '["Oak"]'); let at = 0;
      function add() { at = cards.push($('t').value) - 1; $('t').value = ''; localStorage.cards = JSON.stringify(cards); draw() }
      function draw() { $('card').textContent = cards[at]; $('n').textContent = cards.length + ' cards' }
      onkeydown = ({ key }) => { if (key === 'ArrowRight') at = (at + 1) % cards.length; draw() }; draw()</script>`,
    'an account that is chosen anew at each visit': `<main id=m><button onclick="choose()">Mina</button></main><p id=s>Locked</p><script>
      function choose() { localStorage.account = 'Mina'; $('s').textContent = 'Locked'; $('m').innerHTML = '<p>Hello, Mina</p>' }
      if (!sessionStorage.seen) $('s').textContent = ''; sessionStorage.seen = 1</script>`,
    'a count that is kept': drinks('saved.log'),
    'a list that keeps its entries': guests('save()'),
    'a last throw that is stored only so as not to come up again': `<button id=b>Throw</button><p id=n>Ready</p><script>let last = +localStorage.last || 0;
      $('b').onclick = () => { localStorage.last = $('n').textContent = last = (last % 6) + 1 }</script>`,
    'a list that keeps its ticks': tasks('save()'),
    'a page that promises nothing': notes({ load: '[]', save: '', says: '' }),
    'a save that comes a moment later': notes({
      save: 'setTimeout(() => { localStorage.notes = JSON.stringify(notes) }, 5000)',
    }),
    'a save as the page is left': notes({
      save: '',
      start: 'draw(); onpagehide = () => { localStorage.notes = JSON.stringify(notes) }',
    }),
    'a save that a button loads': `<button onclick="notes = JSON.parse(localStorage.notes ?? '[]'); draw()">Load</button>${notes({ load: '[]' })}`,
    'a save in code': notes({
      load: `JSON.parse(decodeURIComponent(atob(localStorage.notes ?? 'W10=')))`,
      save: 'localStorage.notes = btoa(encodeURIComponent(JSON.stringify(notes)))',
    }),
    'text left in a field that the save is not for': `<input aria-label=Search><button onclick="localStorage.theme = 'dark'; $('s').textContent = 'Theme saved'">Save theme</button><p id=s></p><script>localStorage.theme</script>`,
  });
});

describe('false-success', () => {
  gate.blocks('false-success', {
    'a save that never happens': [notes({ save: '', says: '저장되었습니다' }), 'nothing was stored'],
    'an autosave that never happens': [
      `<textarea aria-label=Story oninput="setTimeout(() => { $('s').textContent = 'Auto-saved' }, 800)"></textarea><p id=s></p>`,
      'nothing was stored',
    ],
    'a save that throws': [
      notes({ save: `try { localStorage.notes = 'x'.repeat(6e6) } catch {}`, says: 'Note saved successfully!' }),
      'storing failed: QuotaExceededError',
    ],
    'a copy of nothing': [
      `<input id=t value=abc hidden><button onclick="document.execCommand('copy'); this.textContent = 'Copied!'; setTimeout(() => { this.textContent = 'Copy' }, 600)">Copy</button>`,
      'nothing was selected',
    ],
    'a copy that is never made, beside a button named Pastel': [
      `<button onclick="document.body.style.color = 'pink'">Pastel</button><button onclick="alert('Copied!')">Copy</button>`,
      'nothing was copied',
    ],
    'a copy of a type that no clipboard takes': [
      `<button onclick="navigator.clipboard.write([new ClipboardItem({ 'image/jpg': new Blob() })]).catch(console.warn); $('s').textContent = 'Copied!'">Copy</button><p id=s></p>`,
      'Type image/jpg not supported',
    ],
    'a copy of a missing value': [
      `<p id=c>#123</p><button onclick="navigator.clipboard.writeText($('c').value); $('s').textContent = 'Copied!'">Copy</button><p id=s></p>`,
      'the clipboard got "undefined"',
    ],
    'an export whose link is never clicked': [
      `<button onclick="const a = document.createElement('a'); a.href = 'data:,1'; a.download = 'a.txt'; $('s').textContent = 'Exported!'">Export</button><p id=s></p>`,
      'no file was handed over',
    ],
    'a failed request, in a language that the gate does not know': [
      `<button onclick="fetch('api/x', { method: 'POST' }).then(() => { $('s').textContent = 'Odesláno' })">Odeslat</button><p id=s></p>`,
      'says "Odesláno", but POST /api/x failed',
    ],
    'a save whose error is swallowed': [
      `<input id=t aria-label=Jméno><button onclick="try { localStorage.name = $('t').value } catch {} $('s').textContent = 'Uloženo'">Uložit</button><p id=s></p><script>$('t').value = localStorage.name ?? ''</script>`,
      "even when the browser's storage is full",
    ],
    'a message that goes nowhere': [
      `<form onsubmit="alert('Message sent'); return false"><input required aria-label=Message><button>Go</button></form>`,
      'nothing was sent',
    ],
  });
  gate.passes({
    'a file that is stored and then refused': `<input type=file accept=".json" aria-label=Backup onchange="files[0].text().then((text) => {
      try { localStorage.backup = text; JSON.parse(text).rooms.length } catch { alert('Invalid file') } })">`,
    'an honest error': `<button onclick="fetch('api/x', { method: 'POST' }).then((r) => { $('s').textContent = r.ok ? 'Sent' : 'Not sent. Try again.' })">Send</button><p id=s></p>`,
    'a claim that is taken back': `<button onclick="$('s').textContent = 'Sent'; fetch('api/x', { method: 'POST' }).then(() => setTimeout(() => { $('s').textContent = 'Sending failed' }, 3000))">Send</button><p id=s></p>`,
    'an honest error, in a language that the gate does not know': `<button onclick="fetch('api/x', { method: 'POST' }).then((r) => { $('s').textContent = r.ok ? 'Odesláno' : 'Chyba' })">Odeslat</button><p id=s></p>`,
    'a copy of an empty output': `<textarea id=t readonly aria-label=Result></textarea><button onclick="$('t').select(); document.execCommand('copy'); $('s').textContent = 'Copied!'">Copy</button><p id=s></p>`,
    'a copy of what a made-up file lacked': `<input type=file accept=.json aria-label=Prompts onchange="files[0].text().then((text) => { prompts = JSON.parse(text); $('b').hidden = false })">
      <button id=b hidden onclick="navigator.clipboard.writeText(prompts.wording); $('s').textContent = 'Copied!'">Copy</button><p id=s></p><script>let prompts</script>`,
    'an answer about something else, on a page that stores at every press': `<textarea id=t aria-label=Text>Tidy</textarea><p id=s></p>
      <button onclick="$('s').textContent = 'Nothing to trim'; try { localStorage.text = $('t').defaultValue } catch {}">Trim</button>
      <script>$('t').value = localStorage.text ?? 'Tidy'</script>`,
    'a star that renames itself, also when storage is full': `<button id=b>Star</button><script>$('b').onclick = () => {
      $('b').textContent = $('b').textContent === 'Star' ? 'Unstar' : 'Star'; try { localStorage.star = $('b').textContent } catch {} };
      $('b').textContent = localStorage.star ?? 'Star'</script>`,
    'a bookmark that can be taken back': `<button onclick="this.textContent = this.textContent === 'Save' ? 'Saved' : 'Save'">Save</button>`,
    'a goalkeeper': `<button onclick="$('s').textContent = 'Saved!'">Shoot left</button><p id=s></p>`,
    'a save to a file': `<button onclick="Object.assign(document.createElement('a'), { href: 'data:,1', download: 'a.txt' }).click(); $('s').textContent = 'Saved'">Save</button><p id=s></p>`,
    'an export into a field': `<textarea id=t readonly aria-label=Data></textarea><button onclick="$('t').value += '{}'; $('s').textContent = 'Exported!'">Export</button><p id=s></p><script>const later = (a) => { a.download = 'a' }</script>`,
    'a copy of a selection': `<input id=t value=abc readonly aria-label=Code><button onclick="$('t').select(); document.execCommand('copy'); $('s').textContent = 'Copied'">Copy</button><p id=s></p>`,
  });
});

describe('a list of objects', () => {
  const cards = (
    written,
  ) => `<form onsubmit="if ($('t').value) held.push({ text: $('t').value }); localStorage.cards = ${written}; reset(); draw(); return false">
    <input id=t aria-label=Card maxlength=12><button>Add</button></form><p id=p></p><script>let held = []; try { held = JSON.parse(localStorage.getItem('cards')) ?? [] } catch {}
    function draw() { $('p').textContent = held.map(({ text }) => text).join(' ') } draw()</script>`;
  gate.blocks('lost-state', {
    'that is stored as it prints': [cards('held'), 'it stores "[object Object]" as "cards"'],
  });
  gate.passes({ 'that is stored as JSON': cards('JSON.stringify(held)') });
});

describe('a form that closes and says that it has saved', () => {
  const recipes = (add) => `<button onclick="$('f').hidden = false">New</button><p id=p></p><p id=s></p>
    <form id=f hidden onsubmit="held.${add}($('t').value); localStorage.held = JSON.stringify(held); reset(); hidden = true; draw(); $('s').textContent = 'Recipe saved.'; return false">
    <input id=t aria-label=Name maxlength=12 required><button>Save</button></form>
    <script>const held = JSON.parse(localStorage.getItem('held')) ?? []; function draw() { $('p').textContent = held.join(' ') } draw()</script>`;
  gate.blocks('lost-state', {
    'and stores its list without the entry': [recipes('concat'), 'it is not in what the page stored'],
  });
  gate.passes({ 'and stores the entry': recipes('push') });
});

describe('a choice that is stored by its name', () => {
  const modes = (written) => `<p id=p></p><button onclick="choose('brief')">Brief</button><script>
    function choose(mode) { $('p').textContent = mode === 'brief' ? 'Key points' : 'The whole story'; localStorage.mode = ${written} }
    choose(localStorage.getItem('mode') === 'brief' ? 'brief' : 'full')</script>`;
  gate.blocks('lost-state', {
    'in a form that the page does not know again': [modes('JSON.stringify(mode)'), 'it overwrites "mode" as it loads'],
  });
  gate.passes({ 'and read back': modes('mode') });
});

describe('a page with a draft of many fields, and a count', () => {
  const fields = ['input', 'textarea'].flatMap((tag) =>
    ['a', 'b', 'c'].map(
      (name) => `<${tag} class=${name} id=${tag + name} aria-label=${tag + name} maxlength=9></${tag}>`,
    ),
  );
  const drafts = (
    opening,
  ) => `<button onclick="show(+$('n').textContent + 1)">Like</button><p id=n></p>${fields.join('')}<script>
    const all = [...document.querySelectorAll('[id^=input], [id^=text]')], draft = JSON.parse(localStorage.getItem('draft')) ?? [];
    all.forEach((one, at) => { one.value = draft[at] ?? ''; one.oninput = () => { localStorage.draft = JSON.stringify(all.map(({ value }) => value)) } });
    function show(likes) { $('n').textContent = localStorage.likes = likes } ${opening}; show(localStorage.getItem('likes') ?? 0)</script>`;
  gate.blocks('lost-state', { 'that loses only the count': [drafts('show(0)'), 'it overwrites "likes"'] });
  gate.passes({ 'that keeps both': drafts('') });
});

describe('a count that the page shows elsewhere too', () => {
  const likes = (
    ...opening
  ) => `<button onclick="$('s').hidden = false">Steps</button><p id=s hidden>1</p><button onclick="liked.push('a'); save(); draw()">Like</button><p id=n></p><script>let liked = [];
    const save = () => localStorage.setItem('liked', JSON.stringify(liked)), load = () => { liked = JSON.parse(localStorage.getItem('liked')) ?? [] };
    const draw = () => { $('n').textContent = liked.length || '' }; ${opening.join('(); ')}(); draw()</script>`;
  gate.blocks('lost-state', { 'and that it saves before it loads': [likes('save', 'load'), 'it overwrites "liked"'] });
  gate.passes({ 'and that it loads first': likes('load', 'save') });
});

const stars = (stored) => `<button id=b></button><script>let stars = new Set();
  try { stars = new Set(JSON.parse(localStorage.stars)) } catch {}
  const draw = () => { $('b').textContent = stars.has('owl') ? '★ Starred' : '☆ Star' }; draw();
  $('b').onclick = () => { stars.delete('owl') || stars.add('owl'); localStorage.stars = JSON.stringify(${stored}); draw() }</script>`;

describe('a set of favourites', () => {
  gate.blocks('lost-state', { 'that is stored as {}': [stars('stars'), 'it is not in what the page stored'] });
  gate.saysNothing('lost-state', { 'that is stored as a list': stars('[...stars]') });
});

const swatch = (copy, said) => `<button onclick="${copy}; $('p').textContent = '${said}'">#bf4040</button><p id=p></p>`;

describe('a control that does not say Copy', () => {
  gate.blocks('false-success', {
    'and claims the clipboard': [swatch('', 'Copied to clipboard!'), 'nothing was copied'],
  });
  gate.saysNothing('false-success', { 'and claims some other copy': swatch('', 'Layer copied!') });
});
