import { Logger } from '@nestjs/common';
import { Backlog } from './backlog';

Logger.overrideLogger(false);
jest.useFakeTimers();

/** A pipeline whose stages are as many records behind as `lags` says. */
function intakeWith(lags, stopped = []) {
  const bus = {
    endOffsets: jest.fn(async () => [1000]),
    doneOffsets: async (_topic, stage) => [1000 - (lags[stage] ?? 0)],
    areRunning: async ([stage]) => !stopped.includes(stage),
  };
  const backlog = new Backlog(bus, { backlogLimit: 10_000 });
  const send = (logs = 100) =>
    backlog
      .admit(logs, async () => ['one record'])
      .then(
        () => 202,
        (error) => error.getStatus(),
      );
  /** The answer once Kafka's latest figure is in. */
  const sendAfter = async (ms) => {
    await jest.advanceTimersByTimeAsync(ms);
    await send();
    await jest.advanceTimersByTimeAsync(0);
    return send();
  };
  return { bus, backlog, send, sendAfter };
}

it.each([
  [{ normalise: 90 }, [], 202],
  [{ normalise: 100 }, [], 429],
  [{ normalise: 50, store: 50 }, [], 429],
  [{ store: 60, match: 60, measure: 60 }, [], 202],
  [{ store: 100 }, ['store'], 429],
  [{ match: 100 }, [], 429],
  [{ match: 900, measure: 900 }, ['match', 'measure'], 202],
])(
  'answers records of 100 logs, with lags %j and %j stopped, by %i',
  async (lags, stopped, status) => {
    expect(await intakeWith(lags, stopped).sendAfter(0)).toBe(status);
  },
);

it('counts what is still on its way to Kafka', async () => {
  const { backlog, send } = intakeWith({});
  void backlog.admit(10_000, () => new Promise(() => undefined));
  await jest.advanceTimersByTimeAsync(0);
  expect(await send()).toBe(429);
});

it('takes logs again within a second of the pipeline catching up', async () => {
  const lags = { store: 500 };
  const { sendAfter } = intakeWith(lags);
  expect(await sendAfter(0)).toBe(429);
  lags.store = 0;
  expect(await sendAfter(1000)).toBe(202);
});

it('never refuses a pipeline that keeps up, and seldom asks Kafka', async () => {
  const { bus, send } = intakeWith({});
  for (let request = 0; request < 300; request++) {
    expect(await send(10)).toBe(202);
    await jest.advanceTimersByTimeAsync(100);
  }
  expect(bus.endOffsets.mock.calls.length).toBeLessThanOrEqual(3 * 4);
});

it('does not refuse a fast sender for logs that the pipeline has long dealt with', async () => {
  const { send } = intakeWith({});
  for (let request = 0; request < 100; request++) {
    expect(await send(200)).toBe(202);
    await jest.advanceTimersByTimeAsync(100);
  }
});

it('sizes the backlog by the records that wait, and not by small ones before them', async () => {
  const lags = {};
  const { send, sendAfter } = intakeWith(lags);
  for (let request = 0; request < 1000; request++) await send(1);
  await sendAfter(15_000);
  for (let request = 0; request < 20; request++) await send(400);
  lags.normalise = 40;
  expect(await sendAfter(15_000)).toBe(429);
});
