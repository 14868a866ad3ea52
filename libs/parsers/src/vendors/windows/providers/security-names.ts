import type { Names } from './table';

/** Who acted. */
export const subject: Names = {
  SubjectUserName: 'user.name',
  SubjectDomainName: 'user.domain',
  SubjectUserSid: 'user.id',
};

export const caller: Names = { ProcessName: 'process.executable', ProcessId: 'process.pid' };

export const peer: Names = { IpAddress: 'source.ip', IpPort: 'source.port' };
