import { freePort, reservePorts } from './ports';

it('never gives away a reserved port', async () => {
  const isReserved = (port) => port % 3 !== 0;
  for (let port = 1; port <= 65_535; port++) if (isReserved(port)) reservePorts(port);
  for (let turn = 0; turn < 10; turn++) expect(isReserved(await freePort())).toBe(false);
});
