import { routes } from '@guardianx/contracts';
import { attackBundle, startInstance, startStandIn } from '@guardianx/testing';

it('fetches the catalogue, keeps it through a failure, and finds rules by their older tags', async () => {
  let isDown = false;
  const mitre = await startStandIn((_call, response) =>
    isDown ? void response.writeHead(503).end() : attackBundle,
  );
  const app = await startInstance({
    env: { GUARDIANX_ATTACK_URL: mitre.url, GUARDIANX_OUTBOUND_ALLOW: '127.0.0.1' },
  });
  try {
    const { id } = await app.call(routes.createRule, {
      body: {
        name: 'Old',
        tags: ['attack.t1086'],
        requiredPatterns: [{ operation: 'search', value: 'old' }],
        detectionLogic: { operator: 'OR' },
      },
    });
    const loaded = await app.call(routes.fetchAttackCatalogue);
    expect(loaded).toEqual({ version: '19.1', loadedAt: expect.any(String) });
    const { rules } = await app.call(routes.listRules, { query: { technique: 'T1059.001' } });
    expect(rules.map((rule) => rule.id)).toContain(id);

    isDown = true;
    const failure = await app.request(routes.fetchAttackCatalogue);
    expect([failure.status, (await failure.json()).message]).toEqual([
      502,
      expect.stringMatching(/503.*upload/),
    ]);
    expect((await app.call(routes.getAttackCoverage)).catalogue).toEqual(loaded);
  } finally {
    mitre.close();
    await app.dispose();
  }
});
