import { runGuardianx } from '@guardianx/testing';
import { zipSync } from 'fflate';
import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let folder;
beforeAll(async () => (folder = await mkdtemp(join(tmpdir(), 'guardianx-rules-'))));
afterAll(() => rm(folder, { recursive: true }));

const rule = (user) => `title: Root Signed In
id: root
logsource: { product: linux, service: sshd }
detection: { keywords: ['Accepted * for root from'], condition: keywords }
tests:
  - name: root signs in
    fires: true
    logs: ['Mar 14 09:00:00 bastion sshd[7]: Accepted password for ${user} from 192.0.2.1 port 4000 ssh2']
`;

async function testFile(text, ...options) {
  const file = join(folder, 'rule.yml');
  await writeFile(file, text);
  return runGuardianx(['rules', 'test', ...options, file]);
}

it('passes the shipped rules', async () => {
  const { code, stderr } = await runGuardianx(['rules', 'test']);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/0 failed.* 0 broken/)]);
});

it('prints each result, and exits with 1 if one is a failure', async () => {
  const passed = await testFile(rule('root'));
  expect([passed.code, JSON.parse(passed.stdout).passed]).toEqual([0, true]);
  const failed = await testFile(rule('mira'));
  expect([failed.code, JSON.parse(failed.stdout).passed]).toEqual([1, false]);
  expect(failed.stderr).toContain('rule.yml:1: failed: "root signs in": It must fire');
});

it('exits with 1 for a broken rule, and still tests the others', async () => {
  const { code, stdout, stderr } = await testFile(`${rule('root')}---\nname: Half\n`);
  expect([code, JSON.parse(stdout).passed]).toEqual([1, true]);
  expect(stderr).toContain('rule.yml:10: cannot run: "Half"');
});

it('takes the values of a list from a file', async () => {
  const list = join(folder, 'admins.txt');
  await writeFile(list, 'mira\r\nroot\r\n');
  const text = rule('root').replace(/keywords: .*\]/, "keywords: { user.name|expand: '%admins%' }");
  expect((await testFile(text)).stderr).toContain('needs the list admins');
  expect((await testFile(text, '--list', `admins=${list}`)).code).toBe(0);
});

it('reads a folder once, whatever links lead to it', async () => {
  const [rules, kept] = [join(folder, 'rules'), join(folder, 'kept')];
  await Promise.all([mkdir(rules), mkdir(join(kept, 'old.yml'), { recursive: true })]);
  await writeFile(join(kept, 'root.yml'), rule('root'));
  await symlink(kept, join(rules, 'current'));
  await symlink(kept, join(rules, 'latest'));
  await symlink(rules, join(rules, 'self'));
  const { code, stderr } = await runGuardianx(['rules', 'test', rules]);
  expect([code, stderr]).toEqual([0, expect.stringContaining('Rules: 1 read')]);
});

it('says that an archive must be unpacked', async () => {
  const { code, stderr } = await testFile(zipSync({ 'root.yml': Buffer.from(rule('root')) }));
  expect([code, stderr]).toEqual([1, expect.stringContaining('an archive. Unpack it first')]);
});
