export * from './microsoft-stream-api';
export * from './microsoft-tenant';
export * as microsoftRecords from './records';
