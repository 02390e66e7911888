import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { diagnoseByCode } from '../../pipeline/diagnosis.js';
import { siteSandbox } from '../publish/site.js';
import { isWindows } from '../support/sandbox.js';

/** What git takes from gpg for a signature. */
const SIGNS = `cat >/dev/null; echo; printf '\\n[GNUPG:] SIG_CREATED D\\n' >&2
printf -- '-----BEGIN PGP SIGNATURE-----\\n\\nmade up\\n-----END PGP SIGNATURE-----\\n'`;

async function signedBy(program, site = {}) {
  const box = await siteSandbox(site);
  box.makeSite();
  box.hook('gpg', program, box.top);
  box.git('config', 'gpg.program', join(box.top, 'gpg'));
  box.git('config', 'commit.gpgSign', 'true');
  const failure = async () => {
    const error = await box.publish().catch((thrown) => thrown);
    return { said: error.message, ...diagnoseByCode([], error, 'UTC') };
  };
  return { ...box, failure };
}

describe.skipIf(isWindows)('a site whose commits are signed', () => {
  test.each([
    ['fails', 'echo "gpg: No secret key" >&2; exit 2', /could not sign the commit/],
    ['waits for a passphrase', 'exec sleep 600', /Signing the commit did not end in 1 s/],
    ['works only once', `[ -e "$0.used" ] && exit 2; touch "$0.used"; ${SIGNS}`, /could not sign the commit/],
  ])('names a signer that %s, and is left as it was', async (_, program, said) => {
    const box = await signedBy(program, { timeoutSeconds: 1 });
    expect(await box.failure()).toMatchObject({ kind: 'signing', said: expect.stringMatching(said) });
    expect([box.git('log', '--format=%s'), box.git('status', '--porcelain')]).toEqual(['Begin', '']);
  });

  test('does not blame the signer for a hook', async () => {
    const box = await signedBy(SIGNS);
    box.hook('pre-commit', 'echo failed to sign the guest book; exit 1');
    expect((await box.failure()).said).toMatch(/^A git hook refused/);
  });

  test("has its pages signed, and the merges of the remote's commits", async () => {
    const box = await signedBy(SIGNS, { push: true });
    const remote = box.makeRemote();
    box.git('commit', '--allow-empty', '--message=Theirs');
    box.git('push', 'origin', 'main');
    box.git('reset', 'HEAD~1');
    box.git('commit', '--allow-empty', '--message=Ours');
    await box.publish();
    const commits = ['main', 'main~1'].map((name) => box.gitIn(remote, 'cat-file', 'commit', name));
    expect(commits).toEqual([expect.stringMatching(/gpgsig[^]*Add /), expect.stringMatching(/gpgsig[^]*Merge /)]);
  });

  test('is asked for by a remote that takes no others', async () => {
    const box = await signedBy(SIGNS, { push: true });
    box.hook('pre-receive', 'echo Commits must have verified signatures.; exit 1', join(box.makeRemote(), 'hooks'));
    expect(await box.failure()).toMatchObject({ kind: 'signing', said: expect.stringContaining('only signed') });
  });
});
