// The parts of snapshots that need no browser.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { expect, onTestFinished, test } from 'vitest';
import { parseSettings } from '../../config/settings-file.js';
import { approve, propose, readPending } from '../../gate/snapshots/approval.js';
import { folderOf, readSnapshots, salvageSnapshots, writeSnapshots } from '../../gate/snapshots/folder.js';
import { pictureName, versionOf } from '../../gate/snapshots/manifest.js';
import { snapshotsFor } from '../../gate/snapshots/options.js';
import { differenceOf, holds } from '../../gate/snapshots/pixels.js';
import { tellsThePresent } from '../../gate/snapshots/volatile.js';

const SEEDED = { seed: 13, numRuns: 40 };

function temporary() {
  const folder = mkdtempSync(join(tmpdir(), 'cg-snapshots-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function setOf(...contents: string[]): any {
  const pictures = new Map(contents.map((text) => [pictureName('phone', Buffer.from(text)), Buffer.from(text)]));
  const rest = { seed: 1, actions: [], features: '', masks: [], volatile: [], noise: [], isUnsteady: false };
  const manifest = {
    ...{ target: 'app', known: '', isPartial: false, clock: { epoch: 0, timeZone: 'UTC' } },
    renderer: { browser: 'Chromium 1', platform: 'linux x64', testCard: '' },
    snapshots: [...pictures.keys()].map((picture) => ({ device: 'phone', steps: ['Open'], picture, ...rest })),
  };
  return { manifest, pictures };
}

const write = (folder, set, warnings = []) => writeSnapshots(folder, set, (text) => warnings.push(text));

test('a difference is exactly the changed pixels outside what is ignored', () => {
  const point = fc.tuple(fc.nat(39), fc.nat(29));
  const box = fc.tuple(fc.integer({ min: -9, max: 45 }), fc.integer({ min: -9, max: 35 }), fc.nat(30), fc.nat(30));
  const draw = (points) => {
    const png = new PNG({ width: 40, height: 30 });
    png.data.fill(255);
    for (const [x, y] of points) png.data.fill(245, (y * 40 + x) * 4, (y * 40 + x) * 4 + 3);
    return PNG.sync.write(png);
  };
  fc.assert(
    fc.property(fc.array(point, { maxLength: 4 }), fc.array(box, { maxLength: 3 }), (points, ignored) => {
      const counted = points.filter(([x, y]) => !ignored.some((one) => holds(one, [x, y, 1, 1])));
      const [xs, ys] = [0, 1].map((axis) => counted.map((one) => one[axis]));
      const [left, top] = [Math.min(...xs), Math.min(...ys)];
      expect(differenceOf(draw([]), draw(points), ignored)?.bounds).toEqual(
        counted.length > 0 ? [left, top, Math.max(...xs) - left + 1, Math.max(...ys) - top + 1] : undefined,
      );
    }),
    { ...SEEDED, numRuns: 200 },
  );
});

test('wherever an update fails, the old snapshots are whole, and the next leaves only the new ones', () => {
  const contents = fc.uniqueArray(fc.constantFrom(...'abcdef'), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(contents, contents, fc.nat(), (before, after, at) => {
      const [folder, old, next] = [temporary(), setOf(...before), setOf(...after)];
      write(folder, old);
      const writes = [...[...next.pictures.keys()].filter((name) => !old.pictures.has(name)), 'snapshots.json'];
      // A folder in the place of a draft makes that one write fail.
      const obstacle = join(folder, `${writes[at % writes.length]}.${process.pid}.tmp`);
      mkdirSync(obstacle);
      expect(() => write(folder, next)).toThrow('Could not save the snapshots');
      expect(readSnapshots(folder)).toEqual(old);

      rmSync(obstacle, { recursive: true });
      write(folder, next);
      expect(readSnapshots(folder)).toEqual(next);
      expect(readdirSync(folder).sort()).toEqual([...next.pictures.keys(), 'snapshots.json'].sort());
    }),
    { ...SEEDED, numRuns: 15 },
  );
});

test('damage is named, a newer format is refused, and an update keeps what Cyclegate did not write', () => {
  const folder = temporary();
  const manifest = join(folder, 'snapshots.json');
  const [a, b] = setOf('a', 'b').pictures.keys();
  expect(() => readSnapshots(join(folder, 'none'))).toThrow('There are no snapshots');
  write(folder, setOf('a', 'b'));
  const text = readFileSync(manifest, 'utf8');
  rmSync(join(folder, b));
  expect(() => readSnapshots(folder)).toThrow(`${b} is missing`);
  for (const damaged of ['', text.slice(0, 99), text.replace(a, '../../a.png'), text.replace('[]', '[7]')]) {
    writeFileSync(manifest, damaged);
    expect(() => readSnapshots(folder)).toThrow('snapshots.json is damaged');
  }
  writeFileSync(manifest, text.replace('"format": 1', '"format": 2'));
  expect(() => salvageSnapshots(folder)).toThrow('format 2');

  const warnings = [];
  writeFileSync(manifest, text.replaceAll('\n', '\r\n'));
  write(folder, setOf('a', 'b'), warnings);
  expect(warnings).toEqual([]);
  const mine = {
    'snapshots.json': text.replace('Open', 'Mine'),
    [a]: 'drawn on',
    [b]: 'this too',
    'notes.png': 'notes',
  };
  for (const [name, content] of Object.entries(mine)) writeFileSync(join(folder, name), content);
  write(folder, setOf('a'), warnings);
  const kept = ['snapshots.json.bak', `${a}.bak`, b, 'notes.png'].map((name) =>
    readFileSync(join(folder, name), 'utf8'),
  );
  expect([kept, warnings.length]).toEqual([Object.values(mine), 2]);
});

test('an approval is refused once the snapshots have moved on, or a picture is not the one that was shown', () => {
  const root = temporary();
  const [folder, old] = [join(root, 'shots'), setOf('a')];
  write(folder, old);
  const [one, other] = ['b', 'c'].map((content) => {
    const [logs, { manifest, pictures }] = [join(root, content), setOf(content)];
    propose(root, logs, { folder, base: versionOf(old.manifest), manifest, changes: [] }, pictures);
    const picture = join(logs, 'snapshots', manifest.snapshots[0].picture);
    return { logs, picture, approve: () => approve(root, logs, versionOf(manifest), () => undefined) };
  });
  writeFileSync(other.picture, 'swapped');
  expect(other.approve).toThrow('missing or damaged');
  one.approve();
  one.approve();
  expect(other.approve).toThrow('have changed since this run');
  expect([one, other].map(({ logs }) => readPending(root, logs).state)).toEqual(['approved', 'outdated']);
  expect(readSnapshots(folder)).toEqual(setOf('b'));
});

test("a flag comes before a target's own setting, and that before the one for all", () => {
  const root = temporary();
  const targets = [
    'plain',
    { target: 'own', snapshots: 'mine', snapshotMasks: ['.b'] },
    { target: 'no', snapshots: false },
  ];
  const workspaceWith = (gate): any => ({ root, secrets: [], settings: parseSettings({ gate, targets }, 'settings') });
  const workspace = workspaceWith({ snapshots: 'all', snapshotMasks: ['.a'] });
  const of = (target, ...more) => snapshotsFor(workspace, /^http/.test(target) ? target : join(root, target), ...more);
  expect([of('plain'), of('own/'), of('no'), of('no', { snapshots: root, updateSnapshots: true })]).toMatchObject([
    { dir: join(root, 'all'), name: 'plain', masks: ['.a'], update: false },
    { dir: join(root, 'mine'), name: 'own', masks: ['.a', '.b'] },
    undefined,
    { dir: root, update: true },
  ]);
  expect(() => snapshotsFor(workspaceWith({}), 'app', { updateSnapshots: true })).toThrow('No folder is named');
  expect(() => parseSettings({ targets: [{ target: 'a', snapshot: 's' }] }, '')).toThrow(
    'unknown key "targets[0].snapshot"',
  );

  const sharing = ['a/app', 'b/app', 'a-app', 'http://me:hunter2@shop.example/?key=hunter2'].map((one) =>
    folderOf(of(one)),
  );
  expect(new Set(sharing).size).toBe(4);
  expect(sharing.join()).not.toContain('hunter2');
  write(sharing[0], setOf('a'));
  const given = { snapshots: join(root, 'all') };
  expect([folderOf(of('b/app', given)), folderOf(of('b/app', given, false))]).toEqual(sharing.slice(0, 2));
});

test("a server's present is known in its usual spellings, and other numbers are not taken for it", () => {
  const isPresent = (text) => tellsThePresent(text, Date.parse('2026-03-12T09:41:30Z'));
  const present = [
    '2026-03-12T09:41:29.120Z',
    'Thursday, March 12',
    '12.03.26',
    '3월 12일',
    '9:41 AM',
    '18:40:59',
    '5 minutes ago',
  ];
  const other = ['3 of 12', 'Open 9:00 to 17:00', 'March 20, 2026', '© 2026', '$12.03'];
  expect([present.filter(isPresent), other.filter(isPresent)]).toEqual([present, []]);
});
