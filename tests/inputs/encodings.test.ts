import { expect, onTestFinished, test } from 'vitest';
import { readUserFile } from '../../config/user-file.js';
import { serveFolder } from '../../gate/target/static-server.js';
import { CP949, sandbox } from '../support/fixtures.js';

const utf16 = (text) => Buffer.from(text, 'utf16le');

test('a file is read in UTF-8 or in UTF-16 with its mark, and in nothing else', async () => {
  const box = await sandbox();
  const read = (bytes) => (box.write('a.feature', bytes), readUserFile(box.path('a.feature')));
  for (const bytes of ['Crème', '\uFEFFCrème', utf16('\uFEFFCrème'), utf16('\uFEFFCrème').swap16()])
    expect(read(bytes)).toBe('Crème');
  for (const bytes of [Buffer.from('Crème', 'latin1'), CP949, utf16('Cream'), utf16('\uFEFFCream').subarray(0, -1)])
    expect(() => read(bytes)).toThrow(expect.objectContaining({ remedy: 'Save it as UTF-8.' }));
});

test('a .env with lines in UTF-16 stops the run, and the alert still goes out with the token in it', async () => {
  const box = await sandbox();
  box.write('.env', Buffer.concat([Buffer.from(box.read('.env')), utf16('HEARTBEAT_URL=\r\n')]));
  expect((await box.run()).exitCode).toBe(2);
  expect(box.telegram.messages.map(({ text }) => text)).toEqual([expect.stringContaining('.env is not UTF-8')]);
});

test('a folder is served in the charset that each page declares, and by ranges', async () => {
  const box = await sandbox();
  box.write('app/old.html', Buffer.concat([Buffer.from('<meta charset="euc-kr">'), CP949]));
  box.write('app/plain.html', '한글');
  box.write('app/app.js', '');
  box.write('app/100% tune.mp3', '0123456789');
  const { url, close } = await serveFolder(box.path('app'), '/');
  onTestFinished(close);

  const typeOf = async (path) => (await fetch(url + path)).headers.get('content-type');
  expect(await Promise.all(['old.html', 'plain.html', 'app.js'].map(typeOf))).toEqual([
    'text/html; charset=EUC-KR',
    'text/html; charset=UTF-8',
    'text/javascript',
  ]);
  const range = (bytes) => fetch(url + encodeURI('100% tune.mp3'), { headers: { range: `bytes=${bytes}` } });
  const part = await range('2-4');
  expect([part.status, await part.text(), (await range('50-')).status]).toEqual([206, '234', 416]);
});
