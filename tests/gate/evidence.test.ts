import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeRunReport } from '../../report/run/index.js';
import { errorsOf, labelledPage, useRecordedGate } from '../support/gate.js';
import { misjudged } from '../support/generated-tests.js';

const gate = useRecordedGate('evidence', 60);

test('the steps are cut to those that the fault needs', async () => {
  const noise = ['Red', 'Green', 'Blue'].map(
    (name) => `<button onclick="$('p').textContent = '${name}'">${name}</button>`,
  );
  const result =
    await gate.check(`${noise.join('')}<p id=p></p><button onclick="this.textContent = 'Armed'; $('fire').disabled = false">Arm</button>
    <button id=fire disabled onclick="if ($('p').textContent === 'Blue') missing(); this.textContent = 'Fire ' + $('p').textContent">Fire</button>`);
  const [{ steps, file, line }] = errorsOf(result);
  expect(steps.slice(1, -1).sort()).toEqual(['Click the button "Arm"', 'Click the button "Blue"']);
  expect({ file, line }).toEqual({ file: 'index.html', line: 8 });
});

test('an error that does not show again is only a warning', async () => {
  let loads = 0;
  const { url } = await gate.serve((request, response) => {
    // The first request only asks where the page is.
    const isFirst = request.url === '/' && ++loads === 2;
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(`<h1>Flaky</h1>${isFirst ? '<script>missing()</script>' : ''}`);
  });
  expect(await gate.checkTarget(url)).toMatchObject({
    verdict: 'pass',
    findings: [{ rule: 'page-error', severity: 'warning', message: expect.stringContaining('did not show again') }],
  });
});

test('the report stands alone, keeps the page’s text as text, and passes the gate', async () => {
  const evidenceDir = gate.folder({});
  const result = await gate.check(
    `<button onclick="throw Error('<img src=x onerror=alert(1)>')">&lt;script&gt;*/</button>`,
    { evidenceDir },
  );
  const report = readFileSync(await writeRunReport(result, evidenceDir, 'en'), 'utf8');
  expect(report).toContain('&lt;img src=x onerror=alert(1)&gt;');
  expect(
    report.match(/<(img|script)\b[^>]*>/g).filter((tag) => !tag.startsWith('<img src="data:image/png;base64,iVBOR')),
  ).toEqual([]);
  expect(report).toMatch(/<mark> +7 /);
  expect(readFileSync(errorsOf(result)[0].screenshot).subarray(1, 4).toString()).toBe('PNG');
  expect((await gate.check({ 'index.html': report })).findings).toEqual([]);
});

const MENDED = {
  'levels-dead-second': 'levels',
  'countdown-throws-late': 'countdown',
  'notes-lost': 'notes',
  'notes-false-success': 'notes',
  'tip-nan': 'tip',
  'welcome-veil-stays': 'welcome',
  'width-100vw': 'width-fits',
  'font-missing': 'levels',
  blank: 'levels',
};

/** A page, its slip, and what mends that. */
const SLIPS = {
  class: [`<style>p:not(.show) { display: none }</style><button onclick="$('p').className = 'open'">Rules</button><p id=p>Count.</p>`, 'open', 'show'],
  hidden: [`<button onclick="$('p').textContent = 'Go on'">Hint</button><p id=p hidden></p>`, ' hidden', ''],
  slider: [`<p><input type=range value=20 aria-label=Size oninpt="$('o').value = value"><output id=o>20</output></p>`, 'oninpt', 'oninput'],
  export: [`<button onclick="const a = document.createElement('a'); a.href = 'data:,1'; a.download = 'a.txt'; a.click; $('s').textContent = 'Exported!'">Export</button><p id=s></p>`, 'a.click;', 'a.click();'],
  menu: [`<button id=o aria-haspopup=true aria-controls=m onclick="show(true)">More</button><p id=p></p><div id=m role=menu hidden onclick="show(false)"><button role=menuitem onclik="$('p').append('Done')">Finish</button></div>
    <script>function show(open) { $('m').hidden = !open; $('o').ariaExpanded = open } show(false); onkeydown = () => show(false)</script>`, 'onclik', 'onclick'],
  busy: [`<button onclick="this.disabled = true; this.append('…'); setTimeout(() => { $('p').append('Fine'); void this }, 900)">Check</button><p id=p></p>`, 'void this', 'this.disabled = false; this.lastChild.remove()'],
  filter: [`<select aria-label=Kind onchange="for (const row of $('u').children) row.hiden = !row.textContent.includes(value) && value !== 'All'"><option>All<option>Fruit<option>Greens</select><ul id=u><li><i>Fruit</i><li><i>Fruit</i><li><i>Greens</i></ul>`, 'hiden', 'hidden'],
  thumb: [`<span role=slider tabindex=0 aria-label=Size aria-valuenow=2 onkeydown="this.txtContent = this.ariaValueNw = 3">2</span>`, 'txtContent', 'textContent'],
  choice: [`<select aria-label=Tone onchange="window.tne = value; $('p').textContent = window.tone ?? 'Plain'"><option>Plain<option>Warm</select><p id=p>Plain</p>`, 'tne', 'tone'],
  inverse: [`<p id=p>5</p><button onclick="$('p').textContent--">−</button><button onclick="$('p').textContent -= 0; scrollTo(0, 0)">+</button>`, '-= 0', '++'],
  locked: [`<p id=p>5</p><button id=b disabled onclick="$('p').textContent--">−</button><button onclick="$('p').textContent++; $('b').disbled = false">+</button>`, 'disbled', 'disabled'],
  stop: [`<p id=p>0</p><button onclick="if (textContent === 'Stop') clearInterval(window.tmer); else timer = setInterval(() => $('p').textContent++, 1000); textContent = textContent === 'Stop' ? 'Start' : 'Stop'">Start</button>`, 'tmer', 'timer'],
  taken: [`<style>div::after { content: ''; position: absolute; inset: 0; pointer-events: all }</style><div style="position: relative" onclick="if (event.target === this) $('p').append('Opened ')">Pears <button onclick="$('p').append('Bought ')">Buy</button></div><p id=p></p>`, 'events: all', 'events: none'],
  late: [`<input id=a type=number value=2 aria-label=Cups oninput="draw()"><select id=s aria-label=Cup onchnge="draw()"><option>250<option>237</select><p id=p></p><script>const draw = () => $('p').textContent = $('a').value * $('s').value + ' ml'; draw()</script>`, 'onchnge', 'onchange'],
  side: [`<button onclick="textContent = textContent === 'Lok' ? 'Lock' : 'Unlock'">Lock</button>`, 'Lok', 'Unlock'],
  tick: [`<label><input type=checkbox onchange="checked = !checked; $('p').textContent = 'Size'">Large</label><p id=p>Size 2</p>`, '!checked', 'checked'],
  pressed: [`<button aria-pressed=false onclick="localStorage.at = Math.random(); ariaPressed = ariaPressed === 'true'">Packed</button>`, '===', '!=='],
  backdrop: [`<button onclick="$('d').hidden = $('s').hidden = false">Help</button><div id=s hidden style="position: fixed; inset: 0; z-index: 1; background: #0008"></div>
    <div id=d hidden style="position: fixed; top: 99px; z-index: 2; background: white">Rules <button onclick="$('d').hidden = $('s').hiden = true">Close</button></div>`, 'hiden', 'hidden'],
  reopened: [`<button onclick="$('f').hidden = false">New</button><p id=p></p><form id=f hidden onsubmit="$('p').append(this[0].value); hidden = $('b').disabled = true; $('b').textContent = 'Adding…'; setTimeout(() => { void 0 }, 300); return false"><input aria-label=Name maxlength=9><button id=b>Add</button></form>`, 'void 0', `$('b').disabled = false; $('b').textContent = 'Add'`],
  flood: [`<button onclick="for (let i = 0; i < 11; i++) window.open(); this.append('!')">Open</button>`, '11', '1'],
}; // prettier-ignore

const pairs = [
  ...Object.entries(MENDED).map(([name, mended]) => [name, labelledPage(name), labelledPage(mended)]),
  ...Object.entries(SLIPS).map(([name, [body, slip, fix]]) => [name, body, body.replace(slip, fix)]),
].map(([name, faulty, mended]) => ({ name, pages: [faulty, mended], check: gate.checkOf(faulty) }));

test('a generated test fails on the fault, and passes once it is mended', { timeout: 400_000 }, async () => {
  const cases = await Promise.all(
    pairs.map(async ({ name, pages, check }) => {
      const [faulty, mended] = pages.map((page) => gate.folder(page));
      const result = await check();
      const specs = result.evidence.slice(0, errorsOf(result).length).flatMap(({ spec }) => spec ?? []);
      expect(specs, name).not.toEqual([]);
      return specs.map((spec, index) => [`${name}-${index}`, { spec, faulty, mended }]);
    }),
  );
  expect(await misjudged(gate.folder({ 'package.json': '{}' }), Object.fromEntries(cases.flat()))).toEqual([]);
});
