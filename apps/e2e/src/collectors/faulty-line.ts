import type { Call, RelayedServer, StandInVendor } from '@guardianx/testing';
import type { ServerResponse } from 'node:http';

/** Answers in the vendor's place, or returns false to let a call through. */
type Fault = (call: Call, response: ServerResponse) => unknown;

/** The way to one vendor, on which its calls for records can be watched and spoilt. */
export class FaultyLine implements RelayedServer {
  readonly calls: Call[] = [];
  fault: Fault | undefined;

  constructor(readonly vendor: StandInVendor) {}

  takes(call: Call): boolean {
    return this.vendor.takes(call);
  }

  answer(call: Call, response: ServerResponse): unknown {
    if (!this.vendor.serves(call)) return this.vendor.answer(call, response);
    this.calls.push(call);
    const isLetThrough = !this.fault || this.fault(call, response) === false;
    return isLetThrough ? this.vendor.answer(call, response) : undefined;
  }

  /** Spoils the next call that `when` is true of, and gives it. */
  once(fault: Fault, when: (call: Call) => boolean = () => true): Promise<Call> {
    return new Promise((resolve) => {
      this.fault = (call, response) => {
        if (!when(call)) return false;
        this.fault = undefined;
        resolve(call);
        fault(call, response);
        return true;
      };
    });
  }
}
