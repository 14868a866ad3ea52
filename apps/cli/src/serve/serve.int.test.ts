import { routes } from '@guardianx/contracts';
import { signServiceToken } from '@guardianx/credentials';
import { freePort } from '@guardianx/local-servers';
import { Client, CommandRun, runGuardianx, uniqueNamespace } from '@guardianx/testing';

const secret = 'a secret that is for this test and no other';

it.each([
  [['mail'], {}, 'There is no service "mail"'],
  [['ingestion:stow'], {}, 'Its roles are: intake, normalise, store, search'],
  [['auth'], { GUARDIANX_SECRET: '' }, 'GUARDIANX_SECRET: must be set'],
  [['auth'], { GUARDIANX_AUTH_PORT: 'eighty' }, 'GUARDIANX_AUTH_PORT'],
])('refuses to serve %j with %j', async (args, env, cause) => {
  const result = await runGuardianx(['serve', ...args], {
    env: { GUARDIANX_SECRET: secret, ...env },
  });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
});

it('runs one role of one service alone, which checks tokens for itself and stops cleanly', async () => {
  const port = await freePort();
  const run = new CommandRun(['serve', 'correlation:api'], {
    GUARDIANX_SECRET: secret,
    GUARDIANX_NAMESPACE: uniqueNamespace(),
    GUARDIANX_CORRELATION_PORT: String(port),
  });
  try {
    await run.printed('Listening on');
    const client = (bearer) => new Client(`http://127.0.0.1:${port}`, bearer);
    expect((await client().request(routes.listRules)).status).toBe(401);
    expect(
      (await client(() => signServiceToken('another secret', 'test')).request(routes.listRules))
        .status,
    ).toBe(401);
    const { rules } = await client(() => signServiceToken(secret, 'test')).call(routes.listRules);
    expect(rules.map(({ name }) => name)).toContain('Multiple Failed Logins');
    expect(await client(() => signServiceToken(secret, 'test')).call(routes.getEngine)).toEqual({
      status: 'initializing',
    });
  } finally {
    run.child.kill('SIGTERM');
  }
  expect([await run.exited, run.stderr]).toEqual([0, '']);
});
