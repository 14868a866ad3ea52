import { failureShapes } from './failure-shapes';

it.each([
  ['splunk-hec', 429, 503, { code: 9 }],
  ['splunk-hec', 403, 403, { code: 1 }],
  ['elasticsearch', 429, 429, { error: { type: 'es_rejected_execution_exception' } }],
  ['otlp', 429, 429, { message: 'why' }],
  ['otlp', 500, 503, { message: 'why' }],
])('tells a %s shipper of a %d with a %d', (protocol, given, status, body) => {
  expect(failureShapes[protocol]({ status: given, message: 'why' }, {})).toMatchObject({
    status,
    body,
  });
});
