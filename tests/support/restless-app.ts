// An app in which everything moves that can. Its two screens have the same markup, and differ only in their words.
import { randomInt } from 'node:crypto';
import { RULE_NAMES } from '../../config/gate-settings.js';
import { page } from './sandbox.js';

/** Two frames, red and blue, of 20 ms each. */
const GIF =
  'R0lGODlhAQABAPAAAP8AAAAA/yH/C05FVFNDQVBFMi4wAwEAAAAh+QQAAgAAACwAAAAAAQABAAACAkQBACH5BAACAAAALAAAAAABAAEAAAICTAEAOw==';

export function restlessApp({ colour = '#2563eb', footer = 'Made in Seoul', served = '' } = {}) {
  return page(`<style>
  body { margin: 16px; font: 16px sans-serif }
  button { padding: 12px 20px; border: 0; color: white; background: #333 }
  #back { background: ${colour} }
  #spinner { width: 20px; height: 20px; background: teal; animation: spin 0.7s linear infinite }
  @keyframes spin { to { rotate: 360deg } }
  footer { margin-top: 900px; opacity: 0; transition: opacity 2s }
  footer.seen { opacity: 1 }
</style>
<p id=clock></p><p id=luck></p>${served}
<div id=spinner></div>
<canvas id=sky width=200 height=40></canvas>
<img alt="" width=20 height=20 src="data:image/gif;base64,${GIF}">
<svg width=60 height=20><circle cy=10 r=8><animate attributeName=cx from=0 to=60 dur=0.9s repeatCount=indefinite /></circle></svg>
<section id=home><h1>Home</h1><label>Name <input autofocus></label><button onclick="show(true)">Settings</button></section>
<section id=settings hidden><h1>Your settings</h1><label>City <input></label><button id=back onclick="show(false)">Back</button></section>
<footer>${footer}</footer>
<script>
  const $ = (id) => document.getElementById(id);
  const show = (on) => ([$('home').hidden, $('settings').hidden] = [on, !on]);
  (function tick() { $('clock').textContent = new Date().toString(); setTimeout(tick, 100); })();
  $('luck').textContent = 'luck '.repeat(1 + Math.random() * 20) + location.href;
  const pen = $('sky').getContext('2d');
  requestAnimationFrame(function draw(time) {
    pen.clearRect(0, 0, 200, 40);
    pen.fillRect((time / 3) % 200, Math.random() * 30, 10, 10);
    requestAnimationFrame(draw);
  });
  new IntersectionObserver(([{ isIntersecting, target }]) => isIntersecting && target.classList.add('seen'))
    .observe(document.querySelector('footer'));
</script>`);
}

let requests = 0;

/** What a server varies: its date, a counter, a text that wraps or does not, a bar, and the length of a list. */
export function servedParts(today = new Date()) {
  requests++;
  return `<p>${today.toISOString().slice(0, 10)}</p><p>Visitor <b>${requests}</b>, welcome</p>
<p>${'A quote. '.repeat(1 + randomInt(30))}</p>
<div style="height: 6px; background: red; width: ${randomInt(300)}px"></div>
<ul>${'<li>News'.repeat(1 + (requests % 3))}</ul>`;
}

/** The levels of rules with which a check only searches, and runs no experiment of its own. */
export const SEARCH_ONLY = Object.fromEntries(
  RULE_NAMES.filter((name) => name !== 'visual-change').map((name) => [name, 'off']),
);
