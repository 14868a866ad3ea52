type Undo = () => Promise<unknown>;

/** What has been started or made, to be undone last first: at the end, or on a signal. */
export class CleanUp {
  private readonly steps: Undo[] = [];
  private running = Promise.resolve();

  add(undo: Undo): void {
    this.steps.push(undo);
  }

  /** A second call waits for the first. A step that fails does not keep the others from running. */
  run(): Promise<void> {
    this.running = this.running.then(async () => {
      for (let undo; (undo = this.steps.pop());) await undo().catch(console.error);
    });
    return this.running;
  }
}
