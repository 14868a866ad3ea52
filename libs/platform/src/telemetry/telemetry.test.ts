import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { ServiceLogger } from './logger';
import { Metrics } from './metrics';
import { handleAs, requestIdOf } from './request-id';

afterEach(() => jest.restoreAllMocks());

function linesOfStandardError() {
  const lines = [];
  jest.replaceProperty(process, 'env', { ...process.env, KAFKA_SASL_PASSWORD: 'hunter2' });
  jest.spyOn(process.stderr, 'write').mockImplementation((line) => lines.push(line) > 0);
  return lines;
}

it("puts a request's id on its lines, and not on those of work that outlives it", async () => {
  const lines = linesOfStandardError();
  const [logger, response] = [new ServiceLogger('warn'), new EventEmitter()];
  await new Promise((done) =>
    handleAs('the-id', response, async () => {
      await nextTurn();
      logger.warn('during');
      response.emit('close');
      await nextTurn();
      done(logger.warn('after'));
    }),
  );
  expect(lines.map((line) => line.includes('the-id'))).toEqual([true, false]);
});

it('keeps secrets out of messages and stacks, and lines below its level out of the log', () => {
  const lines = linesOfStandardError();
  const [logger, error] = [new ServiceLogger('error'), new Error('no such password: hunter2')];
  logger.warn('too low');
  logger.error(error.message, error.stack, 'Test');
  logger.error(error);
  expect(lines.join()).toContain('no such password: [hidden]');
  expect(lines.join()).not.toMatch(/hunter2|too low/);
});

it.each(['two words', '"}', 'a'.repeat(129), ''])('makes its own id in place of %j', (given) => {
  expect(requestIdOf({ headers: { 'x-request-id': given } })).toMatch(/^[\da-f-]{36}$/);
});

it('leaves out a gauge that cannot be read, and shows a dependency as down', async () => {
  const metrics = new Metrics();
  let read = () => Promise.resolve([[{}, 3]]);
  metrics.gauge('queue', 'A queue', [], () => read());
  metrics.watchDependency('MongoDB', () => read());
  expect(await metrics.registry.metrics()).toMatch(/dependency="mongodb"} 1\n[^]*^queue 3$/m);

  read = () => Promise.reject(new Error('down'));
  const text = await metrics.registry.metrics();
  expect(text).toContain('dependency="mongodb"} 0');
  expect(text).not.toMatch(/^queue /m);
});
