import { PipelineDrain } from './drain';

/** Each stage deals with one more record whenever it is asked, unless it is stopped. */
function pipeline() {
  const state = { end: 2, done: { normalise: 0, match: 0 }, stopped: '', questions: 0 };
  const bus = {
    endOffsets: async () => (state.questions++, [state.end]),
    async doneOffsets(_topic, stage) {
      state.questions++;
      if (stage === state.stopped) state.onStopped();
      else state.done[stage] = Math.min(state.end, state.done[stage] + 1);
      return [state.done[stage]];
    },
  };
  return { state, drain: new PipelineDrain(bus, ['match'], 0) };
}
const { signal } = new AbortController();

it('asks once while nothing comes, and waits again when something has', async () => {
  const { state, drain } = pipeline();
  expect(await drain.wait(signal)).toBe(true);
  state.questions = 0;
  expect(await drain.wait(signal)).toBe(true);
  expect(state.questions).toBe(1);

  state.end = 5;
  await drain.wait(signal);
  expect(state.done).toEqual({ normalise: 5, match: 5 });
});

it('does not take a wait that was given up for one that was seen through', async () => {
  const { state, drain } = pipeline();
  const givingUp = new AbortController();
  Object.assign(state, { stopped: 'match', onStopped: () => givingUp.abort() });
  expect(await drain.wait(givingUp.signal)).toBe(false);

  state.stopped = '';
  await drain.wait(signal);
  expect(state.done.match).toBe(2);
});
