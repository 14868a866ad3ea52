import { limits } from '@guardianx/contracts';
import { PayloadTooLargeException } from '@nestjs/common';
import protobuf from 'protobufjs';

/** The fields that we read or write, under their numbers in OTLP 1.x. Others are passed over. */
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Request { repeated ResourceLogs resourceLogs = 1; }
  message ResourceLogs { Resource resource = 1; repeated ScopeLogs scopeLogs = 2; }
  message Resource { repeated Pair attributes = 1; }
  message ScopeLogs { Scope scope = 1; repeated LogRecord logRecords = 2; }
  message Scope { string name = 1; string version = 2; repeated Pair attributes = 3; }
  message LogRecord {
    fixed64 timeUnixNano = 1; int32 severityNumber = 2; string severityText = 3; Value body = 5;
    repeated Pair attributes = 6; bytes traceId = 9; bytes spanId = 10;
    fixed64 observedTimeUnixNano = 11; string eventName = 12;
  }
  message Pair { string key = 1; Value value = 2; }
  message Pairs { repeated Pair values = 1; }
  message Values { repeated Value values = 1; }
  message Value {
    oneof value {
      string stringValue = 1; bool boolValue = 2; int64 intValue = 3; double doubleValue = 4;
      Values arrayValue = 5; Pairs kvlistValue = 6; bytes bytesValue = 7;
    }
  }
  message Response { PartialSuccess partialSuccess = 1; }
  message PartialSuccess { int64 rejectedLogRecords = 1; string errorMessage = 2; }
`);
const [request, response] = [root.lookupType('Request'), root.lookupType('Response')];

/** An empty message takes two bytes, so a small body could otherwise fill the memory with them. */
class BoundedReader extends protobuf.BufferReader {
  private fields = 0;

  override tag(): number {
    if (++this.fields > 2 * limits.bodyContainers) {
      throw new PayloadTooLargeException('The request has too many fields. Send smaller batches');
    }
    return super.tag();
  }
}

/** Gives the shape of OTLP's JSON, except that bytes stay bytes. */
export const decodeOtlp = (bytes: Buffer): unknown =>
  request.toObject(request.decode(new BoundedReader(bytes)), { longs: String });

export const encodeOtlpAnswer = (answer: object): Buffer =>
  Buffer.from(response.encode(response.fromObject(answer)).finish());
