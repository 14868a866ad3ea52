id: m365-auditing-switched-off
name: Microsoft 365 auditing switched off
description: >-
  The unified audit log was turned off, or an account was exempted from the auditing of mailboxes.
runbook: >-
  Turn it on again, and disable the account that did it until its owner has explained. Entra's
  sign-in log is separate, and still shows the gap.
falsePositives:
  - Hardly any.
severity: critical
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      Operation:(Set-AdminAuditLogConfig OR Set-MailboxAuditBypassAssociation)
  - fieldName: rawLog
    operation: regex
    value: 'UnifiedAuditLogIngestionEnabled\W+Value\W+False|AuditBypassEnabled\W+Value\W+True'
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [user.name]
tags: [microsoft-365, attack.defense-impairment, attack.t1685.002]
tests:
  - name: the log is turned off
    fires: true
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"Exchange","Operation":"Set-AdminAuditLogConfig","UserId":"mira@larch.example","Parameters":[{"Name":"UnifiedAuditLogIngestionEnabled","Value":"False"}]}'
  - name: it is turned on
    fires: false
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"Exchange","Operation":"Set-AdminAuditLogConfig","UserId":"mira@larch.example","Parameters":[{"Name":"UnifiedAuditLogIngestionEnabled","Value":"True"},{"Name":"Confirm","Value":"False"}]}'
