import { permissions, routes } from '@guardianx/contracts';
import { freePort } from '@guardianx/local-servers';
import {
  attackBundle,
  behindProxy,
  eventually,
  newAddress,
  openStream,
  startInstance,
  startStandIn,
} from '@guardianx/testing';

const words = (text) => text.trim().split(/\s+/);

// By hand, and not from the table of permissions. What is not here is for administrators alone.
const open = words(`
  getSetup completeSetup login refresh logout getSigningKeys signUp confirmEmail acceptInvitation
  forgotPassword resetPassword challengeSignIn verifySignIn getSignInOptions authorize
  finishAuthorizing getAvatar hecHealth hecHealthV1 hecOptions checkLive checkReady checkServing getOpenApi
  receiveAccessEvents getSiteContent askAssistant sendEnquiry`);
const ownAccount = words(`
  getUser changePassword enrolFactor challengeFactor verifyFactor removeFactor renewRecoveryCodes
  linkIdentity unlinkIdentity getProfile updateProfile uploadAvatar removeAvatar listOwnSessions
  endOwnSession endOtherSessions`);
const looking = words(`
  countFeedIndicators listReports listReportIndicators listPulses getPulse listPulseIndicators
  listAlarms getAlarm listIndicatorLists
  lookUpIndicators listAllowedValues listSightings listIndicatorHunts
  getDemo listEvents summariseEvents searchEvents searchSummary searchCounts searchFields
  searchAround exportEvents listSavedSearches getSavedSearch listSources getSource getEngine
  getRuleSummary listRules getRule listAlerts countNewAlerts getAlert exportRules checkRules
  getRuleText listRuleVersions listExceptions listNamedLists getAttackCoverage getAttackLayer
  listCloudFindings summariseCloudFindings locateAddress
  getAnomalyEngine listAnomalySettings listAnomalies getAnomaly listBaselines getBaseline
  tallyStoredEvents getAttackSequence getSequenceOfFindings
  listIncidents getIncident listIncidentFindings getIncidentGraph listIncidentTimeline
  listPinnedEvents getIncidentMetrics listRisks getRisk getSharedEntities
  listSites getSite listZones getZone listDevices getDevice getFloorPlan getSiteStatus
  listBuildingAlarms
  listInvestigations getInvestigation getModelStatus askQuestion listConversations getConversation
  deleteConversation
  listChannels listNotifications
  getCompliance listCheckEvidence getComplianceTrend listControls getControl downloadControlFile
  exportComplianceReport exportControls
  listPlaybooks getPlaybook listRuns getRun listActions fetchBlockList listBlocks
  getSafeguards listWebhookTargets
  graphProxy listIntegrations listTenants listCloudAccounts listFeeds`);
const sending = words(`
  ingest previewEvents hecSend hecSendEvent hecSendEventV1 hecSendRaw hecSendRawV1 hecAcknowledge
  elasticInfo elasticAsk elasticSetUp elasticBulk elasticBulkAtRoot elasticBulkToIndex
  elasticBulkToType elasticSendDocument otlpSendLogs sendWarning importAccessEvents`);
const analysing = words(`
  previewIndicatorList createIndicatorList replaceIndicatorList deleteIndicatorList
  allowValue deleteAllowedValue
  createSavedSearch replaceSavedSearch deleteSavedSearch updateAlert updateAlerts addAlertNote
  reinitializeEngine createRule replaceRule switchRule deleteRule importRules replaceRuleText
  rollBackRule createException deleteException setNamedList deleteNamedList backtest
  updateAnomaly switchAnomalyEngine detectAnomalies scoreSeries createAnomalySetting
  updateAnomalySetting deleteAnomalySetting relearnAnomalySetting
  listPeople getPerson listUnassigned listPassages listPresence getMuster getPersonTimeline
  acknowledgeBuildingAlarm closeBuildingAlarm
  updateIncident mergeIncident addIncidentNote pinEvent unpinEvent
  requestInvestigation
  retryNotification
  runComplianceChecks setControlOwner attestControl withdrawAttestation addControlFile
  deleteControlFile importCatalogue deleteCatalogue
  createPlaybook updatePlaybook deletePlaybook dryRunPlaybook runPlaybook cancelRun proposeAction
  checkPlaybook approveAction rejectAction undoAction retryAction cancelAction addBlock removeBlock
  scanStoredEvents uploadAttackCatalogue fetchAttackCatalogue switchRules deleteRules`);
const forServices = words(`findMicrosoftAccount changeMicrosoftAccount`);

const allowed = {
  nobody: open,
  pending: [...open, ...ownAccount],
  viewer: [...open, ...ownAccount, ...looking],
  analyst: [...open, ...ownAccount, ...looking, ...sending, ...analysing],
  'an ingest-only key': [...open, ...sending],
  admin: Object.keys(routes).filter((name) => !forServices.includes(name)),
};

const rule = {
  name: 'Knock',
  requiredPatterns: [{ operation: 'search', value: 'knock' }],
  detectionLogic: { operator: 'OR' },
};

let app, mitre, operations, serviceUrls;
const tokens = {};

beforeAll(async () => {
  mitre = await startStandIn(() => attackBundle);
  const ports = {};
  for (const name of words(
    'auth audit ingestion correlation o365-connector threat-feed anomaly physical response',
  ))
    ports[name] = await freePort();
  app = await startInstance({
    env: {
      ...Object.fromEntries(
        Object.entries(ports).map(([name, port]) => [
          `GUARDIANX_${name.toUpperCase().replace('-', '_')}_PORT`,
          String(port),
        ]),
      ),
      GUARDIANX_ATTACK_URL: mitre.url,
      GUARDIANX_OUTBOUND_ALLOW: '127.0.0.1',
      ...behindProxy,
    },
  });
  serviceUrls = Object.fromEntries(
    Object.entries({ ...ports, search: ports.ingestion, gateway: app.port }).map(([name, port]) => [
      name,
      `http://127.0.0.1:${port}`,
    ]),
  );

  const { paths } = await app.anonymous.call(routes.getOpenApi);
  operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      method: method.toUpperCase(),
      path: path.replace(/{\w+}/g, 'x'),
    })),
  );

  tokens.admin = await app.token();
  for (const role of ['pending', 'viewer', 'analyst'])
    tokens[role] = (await app.userWith(role)).session.access_token;
  const key = await app.call(routes.createApiKey, { body: { name: 'sender' } });
  tokens['an ingest-only key'] = key.token;
});
afterAll(async () => {
  mitre?.close();
  await app?.dispose();
});

const doors = { 'the gateway': () => app.url, 'each service': ({ tags }) => serviceUrls[tags[0]] };

/** Each call comes from an address of its own, to stay clear of the limit on sign-ins. */
async function attempt(url, who, { method, path }, body) {
  const response = await fetch(url + path, {
    method,
    redirect: 'manual',
    headers: {
      'x-forwarded-for': newAddress(),
      ...(tokens[who] && { authorization: `Bearer ${tokens[who]}` }),
      ...(body && { 'content-type': 'application/json' }),
    },
    body: JSON.stringify(body),
  });
  return { status: response.status, text: await response.text() };
}

// No service starts with a route that the table lacks, so the table is all that is served.
it('describes every route, and gives each a permission unless it is public', () => {
  const namesOf = (some) => some.map(({ operationId }) => operationId).sort();
  expect(namesOf(operations)).toEqual(Object.keys(routes).sort());
  expect(allowed.analyst.filter((name) => !(name in routes))).toEqual([]);
  expect(namesOf(operations.filter(({ security }) => security?.length === 0))).toEqual(
    open.toSorted(),
  );
  expect(namesOf(operations.filter((it) => !permissions.includes(it['x-permission'])))).toEqual(
    open.toSorted(),
  );
});

describe.each(Object.keys(doors))('%s', (door) => {
  it.each(Object.keys(allowed))('lets %s into just the routes that are theirs', async (who) => {
    const [seen, expected] = [{}, {}];
    for (const operation of operations) {
      const name = operation.operationId;
      // With no body, and an id that nothing has, most routes that admit a caller then do nothing.
      const { status, text } = await attempt(doors[door](operation), who, operation);
      const isUnserved = text.includes(`"Cannot ${operation.method} /`);
      const isRefused = [401, 403, 429].includes(status) || status >= 500 || isUnserved;
      seen[name] = isRefused ? status : 'admitted';
      const refusal = who === 'nobody' ? 401 : 403;
      expected[name] = allowed[who].includes(name) ? 'admitted' : refusal;
    }
    expect(seen).toEqual(expected);
  });
});

it('streams each kind of message to just those who may read it, and heeds no client', async () => {
  await expect(openStream(app.url)).rejects.toThrow('Authentication required');
  for (const who of ['pending', 'an ingest-only key'])
    await expect(openStream(app.url, tokens[who])).rejects.toThrow('needs the permission');

  const keyFor = async (scope) =>
    (await app.call(routes.createApiKey, { body: { name: scope, scopes: [scope] } })).token;
  const readers = [
    [tokens.viewer, ['alert', 'log']],
    [tokens.analyst, ['alert', 'log']],
    [await keyFor('events:read'), ['log']],
    [await keyFor('alerts:read'), ['alert']],
  ];
  const streams = await Promise.all(readers.map(([token]) => openStream(app.url, token)));
  try {
    for (const { socket } of streams) {
      for (const event of ['join', 'subscribe']) socket.emit(event, ['events:read', 'alerts:read']);
      socket.emit('message', { type: 'forged' });
    }
    await app.call(routes.createRule, { body: rule });
    const kindsOf = ({ messages }) => [...new Set(messages.map(({ type }) => type))].sort();
    await eventually(async () => {
      await app.call(routes.ingest, { body: { logs: ['knock'] } });
      // Twice over, so that a first one sent to the wrong reader has had time to arrive.
      for (const kind of ['alert', 'log'])
        expect(streams[0].messages.filter(({ type }) => type === kind).length).toBeGreaterThan(1);
    });
    expect(streams.map(kindsOf)).toEqual(readers.map(([, kinds]) => kinds));
  } finally {
    for (const { socket } of streams) socket.close();
  }
});

it('brings a changed role and an ended session to each service and socket within seconds', async () => {
  const { id, session } = await app.userWith('admin');
  tokens.deputy = session.access_token;
  const { socket } = await openStream(app.url, tokens.deputy);
  const probes = words(
    'listUsers listAuditLogs listSources searchFields listAlerts getSystemHealth listTenants listFeeds listAnomalies listPeople listIncidents',
  );
  expect(new Set(probes.map((name) => routes[name].upstream))).toEqual(
    new Set(operations.flatMap(({ tags }) => tags)),
  );
  const probe = async (name) =>
    (await attempt(serviceUrls[routes[name].upstream], 'deputy', routes[name])).status;
  const soon = (statuses, isConnected) =>
    eventually(async () => {
      const seen = await Promise.all(probes.map(probe));
      expect([seen, socket.connected]).toEqual([statuses, isConnected]);
    }, 10_000);

  try {
    await soon(
      probes.map(() => 200),
      true,
    );
    await app.call(routes.setUserRole, { params: { id }, body: { role: 'viewer' } });
    await soon([403, 403, 200, 200, 200, 403, 200, 200, 200, 403, 200], true);
    await app.call(routes.endUserSessions, { params: { id } });
    await soon(
      probes.map(() => 401),
      false,
    );
  } finally {
    socket.close();
  }
});

const choicesOf = (schema) => (schema.oneOf ?? schema.anyOf)?.flatMap(choicesOf) ?? [schema];
const bodyOf = ({ operationId, requestBody }) =>
  routes[operationId].body && requestBody.content['application/json'].schema;

/** The places in a body where an object may have keys of the caller's choosing. */
function freeFormPlaces(schema, at) {
  return choicesOf(schema).flatMap((choice) => {
    const { type, items, properties = {}, additionalProperties: rest } = choice;
    const isAnything = !type && !choice.enum && !('const' in choice) && !choice.$ref;
    return [
      ...(isAnything || rest ? [at] : []),
      ...(items ? freeFormPlaces(items, `${at}[]`) : []),
      ...Object.entries(properties).flatMap(([name, it]) => freeFormPlaces(it, `${at}.${name}`)),
    ];
  });
}

it('takes free-form objects only where they never become a query', () => {
  const places = operations
    .filter(bodyOf)
    .flatMap((it) => freeFormPlaces(bodyOf(it), it.operationId));
  const ofRule = words(`
    tests[].logs[] createdAt lastTriggered triggerCount degraded kind version updatedAt insight`);
  const rules = words(`
    createRule replaceRule backtest.rule scanStoredEvents.rules[] scanStoredEvents.background[]`);
  // Logs are data. The rest is what the server sets on a rule, and drops from one that is sent back.
  // Changes to an integration are merged into its settings, which then meet their strict schema.
  expect([...new Set(places)]).toEqual([
    'ingest.logs[]',
    'ingest.log',
    ...words('updateTenant testTenant updateCloudAccount testCloudAccount updateFeed testFeed'),
    ...rules.flatMap((at) => ofRule.map((field) => `${at}.${field}`)),
  ]);
});

describe.each([
  ['$ne', null],
  ['$gt', ''],
  ['$where', 'true'],
])('the operator %s', (operator, operand) => {
  const send = (operation, query, body) =>
    attempt(
      doors['each service'](operation),
      'admin',
      { ...operation, path: operation.path + query },
      body,
    );

  it('is refused or dropped in place of any value of a body', async () => {
    const accepted = [];
    for (const operation of operations.filter(bodyOf)) {
      const { operationId: name } = operation;
      for (const { properties = {} } of choicesOf(bodyOf(operation))) {
        const kind = Object.entries(properties)
          .filter(([field]) => /^((factor_)?type|kind|action)$/.test(field))
          .map(([field, it]) => [field, it.const ?? it.enum?.[0]]);
        for (const field of Object.keys(properties)) {
          const rest = 'requiredPatterns' in properties ? rule : Object.fromEntries(kind);
          const body = { ...rest, [field]: { [operator]: operand } };
          const { status } = await send(operation, '', body);
          // A body with one field may be refused for those that it lacks, which would prove nothing.
          const { data, error } = routes[name].body.safeParse(body);
          const refusal = forServices.includes(name) ? 403 : 400;
          const isRefused =
            status === refusal && error?.issues.some(({ path }) => path[0] === field);
          const isDropped = data && !JSON.stringify(data).includes(operator);
          if (!isRefused && !isDropped) accepted.push(`${name} ${field}`);
        }
      }
    }
    // A log is any object, and is kept as text.
    expect(accepted).toEqual(['ingest log']);
  });

  it('is refused in a query string, on any parameter or by itself', async () => {
    const accepted = [];
    for (const operation of operations) {
      const names = operation.parameters.filter((it) => it.in === 'query').map(({ name }) => name);
      if (names.length === 0) continue;
      for (const key of [operator, ...names.map((name) => `${name}[${operator}]`)]) {
        const { status, text } = await send(operation, `?${key}=${operand ?? ''}`);
        if (status !== 400 || !text.includes('takes no operators'))
          accepted.push(`${operation.operationId} ${key}`);
      }
    }
    expect(accepted).toEqual([]);
  });

  it('is only text as a value or as an id', async () => {
    const text = JSON.stringify({ [operator]: operand });
    const total = async (route, query) => (await app.call(route, { query })).total;
    await eventually(async () => expect(await total(routes.listAuditLogs)).toBeGreaterThan(0));
    expect(await total(routes.listAuditLogs, { event_type: text })).toBe(0);
    expect(await total(routes.listUsers, { email: text })).toBe(0);
    expect(await total(routes.listSessions, { user_id: text })).toBe(0);
    for (const route of [routes.getRule, routes.getSource, routes.deleteUser])
      expect((await app.request(route, { params: { id: text } })).status).toBe(404);
  });
});
