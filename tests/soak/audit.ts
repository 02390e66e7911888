// What must hold once the days are played, as Telegram and the remote show it.
import { LIGHT_PAGE } from '../support/sandbox.js';
import { WORK, type Day } from './days.js';
import { withoutOwnLines } from './person.js';

/** The reasons for which a run may give way to a person. */
const GIVES_WAY =
  /is in progress|on no branch|The remote is ahead|at the same moment|changed after it had passed|no name left/;

const EXPECTED_FILE = /(\.(html|txt)|^README\.md|^\.nojekyll|^\.cyclegate\/pages\.jsonl)$/;

export function isAsItPassed({ box, remote }, folder: string): boolean {
  const files = box.gitIn(remote, 'ls-tree', '-r', '--name-only', 'main', folder);
  return files === `${folder}/index.html` && box.gitIn(remote, 'show', `main:${files}`) === LIGHT_PAGE.trimEnd();
}

/** `faults` holds, for each check, whatever broke it. */
export function audit({ box, remote, lost, changed, disturbed, exposed, deeds }, days: Day[]) {
  const texts: string[] = box.telegram.messages.map(({ text }) => text);
  const heads = texts.map((text) => text.split('\n').slice(0, 2).join(' '));
  const ownOf = (date) => texts.filter((_, index) => heads[index].includes(date));
  const missed = texts.flatMap((text) => /No run on: .*/.exec(text) ?? []).join();
  const notes = texts.flatMap((text) => text.match(/^⚠️.*/gm) ?? []).join();
  const timesAnnounced = (date) => heads.filter((head) => head.startsWith(`🧪 demo ${date}`)).length;

  const files: string[] = box.gitIn(remote, 'ls-tree', '-r', '--name-only', 'main').split('\n');
  const pages = files.filter((path) => /^\d.*\/index\.html$/.test(path));
  const isFaulty = (path) =>
    !['', LIGHT_PAGE.trimEnd()].includes(withoutOwnLines(box.gitIn(remote, 'show', `main:${path}`)));
  const unannounced = days.filter(({ date, work }) => WORK[work].isGood && timesAnnounced(date) === 0);
  const gaveWay = ({ date }) =>
    (exposed.has(date) && notes.includes(date)) ||
    (disturbed.has(date) && ownOf(date).some((text) => GIVES_WAY.test(text)));
  const told = (day: Day) => `${JSON.stringify(day)} ${ownOf(day.date)}`;

  return {
    counts: {
      'deeds of the person between runs': deeds.between,
      'deeds of the person during runs': deeds.during,
      'messages delivered': texts.length,
      'pages on the remote': pages.length,
      'pages announced': days.filter(({ date }) => timesAnnounced(date) > 0).length,
      'good pages that gave way to the person': unannounced.filter(gaveWay).length,
    },
    faults: {
      'days not accounted for in Telegram': days
        .filter(({ date, work }) => (work === 'machine off' ? !missed.includes(date) : ownOf(date).length === 0))
        .map(told),
      "losses of the person's work": lost,
      'faulty pages in the site': pages.filter(isFaulty),
      'pages announced after they had changed': changed,
      'good pages dropped with no good reason': unannounced.filter((day) => !gaveWay(day)).map(told),
      'pages announced twice': days.filter(({ date }) => timesAnnounced(date) > 1).map(told),
      'messages sent twice': texts.filter((text, index) => texts.indexOf(text) !== index),
      'processes, alerts and files left over': [
        ...box.processes().map(({ text }) => text.slice(0, 200)),
        ...['outbox', 'running', 'waiting']
          .flatMap((name) => box.list(`memory/${name}`))
          .filter((name) => name !== 'notes.json'),
        ...box.list('../t'),
        // The person commits whatever lies about.
        ...files.filter((path) => !EXPECTED_FILE.test(path)),
        ...box.git('status', '--porcelain').split('\n').filter(Boolean),
      ],
    },
  };
}
