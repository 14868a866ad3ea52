import { familySettings } from '@guardianx/contracts';
import { unsealSettings } from './integrations/integration-record';

// Frozen. A release has stored this, so it must open for ever.
const record = {
  v: 1,
  settings: { kind: 'otx', name: 'OTX', active: true, pollingInterval: 900 },
  sealedSecrets: { apiKey: 'v1.YIKqx-JSJikwrgLg.1dsRrKO3qGuEtmqB1oOeow.wAOJfr4' },
};

it('opens an integration of format 1', () => {
  const settings = unsealSettings('the secret of a frozen installation', record);
  expect(familySettings.feeds.parse(settings)).toMatchObject({
    ...record.settings,
    apiKey: 'a-key',
  });
});

it('asks for a secret again that another installation sealed, and takes a new one', () => {
  expect(() => unsealSettings('another', record)).toThrow('Enter it again');
  expect(unsealSettings('another', record, { apiKey: 'new' }).apiKey).toBe('new');
});
