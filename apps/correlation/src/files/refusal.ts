/** An error that is the caller's to mend. A worker throws it, where Nest's exceptions are not loaded. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}
