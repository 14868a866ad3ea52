import { limits } from '@guardianx/contracts';
import { decodeUtf8 } from '../records/decode';

export type Frame = { text: string } | { problem: string };

const [nul, lineFeed, carriageReturn, space, zero, nine, lessThan] = [0, 10, 13, 32, 48, 57, 60];
const longestCount = 10;
const tooLong = { problem: `A syslog message is longer than ${limits.logBytes} bytes` };

const endsLine = (byte: number | undefined) => byte === lineFeed || byte === nul;

/** The text of one UDP message, without the line end that some senders add. */
export function decodeDatagram(bytes: Uint8Array): string {
  let end = bytes.length;
  while (endsLine(bytes[end - 1]) || bytes[end - 1] === carriageReturn) end--;
  return decodeUtf8(bytes.subarray(0, end)).replace(/^\uFEFF/, '');
}

/**
 * Cuts a TCP stream into messages (RFC 6587). A frame that starts like `57 <` is counted in
 * bytes; any other runs to the next LF or NUL.
 */
export class SyslogFramer {
  private state: 'start' | 'counted' | 'line' = 'start';
  /** The start of a frame that may yet turn out to be a count. */
  private head = '';
  /** The bytes that a counted frame still lacks. */
  private missing = 0;
  private held = new Uint8Array(0);
  private heldLength = 0;
  /** The frame has been reported as too long, and the rest of it is being passed over. */
  private skipping = false;

  push(chunk: Uint8Array): Frame[] {
    const frames: Frame[] = [];
    for (let at = 0; at < chunk.length;) {
      if (this.state === 'start') at = this.readStart(chunk, at, frames);
      else if (this.state === 'counted') at = this.readCounted(chunk, at, frames);
      else at = this.readLine(chunk, at, frames);
    }
    return frames;
  }

  /** Call when the connection closes. A last line needs no line end. */
  end(): Frame[] {
    const frames: Frame[] = [];
    if (this.state === 'start') this.startLine(frames);
    if (this.state === 'counted' && !this.skipping) {
      // Half a message could name half an address, so it is not passed on as if it were whole.
      frames.push({
        problem: `The connection closed ${this.missing} bytes before a message's end`,
      });
      this.skipping = true;
    }
    this.finish(new Uint8Array(0), frames);
    return frames;
  }

  private readStart(chunk: Uint8Array, at: number, frames: Frame[]): number {
    const byte = chunk[at] ?? nul;
    const { head } = this;
    const counted = head.endsWith(' ');
    const isDigit = byte >= (head === '' ? zero + 1 : zero) && byte <= nine;
    if (!counted && (isDigit ? head.length < longestCount : byte === space && head !== '')) {
      this.head += String.fromCharCode(byte);
      return at + 1;
    }

    // A count that no real message has is not trusted to say where the next one starts.
    if (counted && byte === lessThan && Number(head) <= limits.ingestBodyBytes) {
      [this.state, this.missing, this.head] = ['counted', Number(head), ''];
      if (this.missing > limits.logBytes) this.skip(frames);
    } else {
      if (counted && byte === lessThan) this.skip(frames);
      this.startLine(frames);
    }
    return at;
  }

  private startLine(frames: Frame[]): void {
    if (this.head !== '') this.hold(new TextEncoder().encode(this.head), frames);
    [this.state, this.head] = ['line', ''];
  }

  private readCounted(chunk: Uint8Array, at: number, frames: Frame[]): number {
    const part = chunk.subarray(at, at + this.missing);
    this.missing -= part.length;
    if (this.missing === 0) this.finish(part, frames);
    else this.hold(part, frames);
    return at + part.length;
  }

  private readLine(chunk: Uint8Array, at: number, frames: Frame[]): number {
    let end = at;
    while (end < chunk.length && !endsLine(chunk[end])) end++;
    if (end < chunk.length) this.finish(chunk.subarray(at, end), frames);
    else this.hold(chunk.subarray(at), frames);
    return end + 1;
  }

  private hold(part: Uint8Array, frames: Frame[]): void {
    const length = this.heldLength + part.length;
    // The spare byte is for the CR of a line of the greatest length.
    if (length > limits.logBytes + 1) this.skip(frames);
    if (this.skipping) return;
    if (length > this.held.length) {
      const larger = new Uint8Array(2 * length);
      larger.set(this.held);
      this.held = larger;
    }
    this.held.set(part, this.heldLength);
    this.heldLength = length;
  }

  private skip(frames: Frame[]): void {
    if (!this.skipping) frames.push(tooLong);
    this.skipping = true;
  }

  private finish(last: Uint8Array, frames: Frame[]): void {
    let bytes = last;
    if (this.heldLength > 0) {
      this.hold(last, frames);
      bytes = this.held.subarray(0, this.heldLength);
    }
    if (bytes.length - Number(bytes.at(-1) === carriageReturn) > limits.logBytes) this.skip(frames);
    const text = this.skipping ? '' : decodeDatagram(bytes);
    if (text.trim() !== '') frames.push({ text });
    [this.state, this.heldLength, this.skipping] = ['start', 0, false];
  }
}
