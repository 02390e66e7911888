import { expect, test } from 'vitest';
import { permitted, qaShape, trustedBy } from '../../mcp/options.js';

test('an agent is offered and may give only the harmless options, and those that the user trusts it with', () => {
  const trusted = trustedBy('login, allowHosts');
  const offered = Object.keys(qaShape([]));
  expect(offered.sort().join(' ')).toBe(
    'basePath baseline brief briefText maxActions maxSeconds snapshots updateSnapshots',
  );
  expect(Object.keys(qaShape(trusted)).filter((name) => !offered.includes(name))).toEqual(['allowHosts', 'login']);
  // Another workspace would bring settings of its own.
  expect(permitted({ login: 'a.feature', workspace: 'mine' }, trusted)).toEqual({ login: 'a.feature' });
  expect(() => permitted({ login: 'a.feature', reset: 'echo' }, trusted)).toThrow('Only the user can give reset.');
  expect(() => trustedBy('workspace')).toThrow('--trust does not take "workspace".');
});
