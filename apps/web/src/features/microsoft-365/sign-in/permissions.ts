/** What a person who signs in is asked to grant, on Microsoft Graph. */
export const delegatedPermissions = [
  'AuditLog.Read.All',
  'SecurityEvents.Read.All',
  'SecurityActions.Read.All',
];
