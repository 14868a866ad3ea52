import { execFileSync } from 'node:child_process';

// With no edges every task still passes, but a change to a library leaves a stale build in place.
it('lets Nx see the imports that its cache depends on', () => {
  const { graph } = JSON.parse(
    execFileSync('npx', ['nx', 'graph', '--print'], { encoding: 'utf8' }),
  );
  const targetsOf = (project) => graph.dependencies[project].map(({ target }) => target);
  expect(targetsOf('cli')).toEqual(expect.arrayContaining(['detection', 'correlation']));
  expect(targetsOf('web')).toContain('contracts');
});
