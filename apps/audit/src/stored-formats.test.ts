import { ChainKey } from './chain/chain-key';
import { toLog } from './chain/entry-record';

// As a release wrote it. Never edit it: a new format gets a new sample beside this one.
const version1 = {
  v: 1,
  id: '0b9f2c1e-6f0a-4c55-9d53-1f6f3f1f7a01',
  event_type: 'profile_update',
  user_id: 'u1',
  actor: 'mira@larch.example',
  ip_address: '192.0.2.1',
  user_agent: 'Tür/1.0',
  outcome: 'success',
  details: '{"updated_fields":["first_name"]}',
  created_at: new Date('2026-03-14T09:00:00.000Z'),
  key: 'pQsxxvrQpWiA',
  _id: 2,
  digest: 'uFiRulPuDo665yxusfzb1ZzMrQp9kQPga8pvWRnU-hc',
  previous: 'Rp51qFDnld52t_u1Wv6OJr3n-ZBUl7JNkgRn4deINEQ',
  hash: 'oG7RYmqchKpnbJbpne7FvNHl300OQrxE-nCI_Mw_Ffs',
};

const key = new ChainKey('a secret that is for this test and no other');

it('verifies and reads an entry of version 1', () => {
  expect(key.judge(version1).verdict).toBe('genuine');
  expect(toLog(version1)).toEqual({
    sequence: 2,
    id: '0b9f2c1e-6f0a-4c55-9d53-1f6f3f1f7a01',
    event_type: 'profile_update',
    user_id: 'u1',
    actor: 'mira@larch.example',
    ip_address: '192.0.2.1',
    user_agent: 'Tür/1.0',
    outcome: 'success',
    event_details: { updated_fields: ['first_name'] },
    created_at: '2026-03-14T09:00:00.000Z',
  });
});

it.each(Object.keys(version1))('covers %s with its hashes', (field) => {
  const others = { _id: 3, v: 2, outcome: 'failure', created_at: new Date(0) };
  const changed = { ...version1, [field]: others[field] ?? `${version1[field]} ` };
  expect(key.judge(changed).verdict).not.toBe('genuine');
});
