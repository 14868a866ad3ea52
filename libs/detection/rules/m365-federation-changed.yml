id: m365-federation-changed
name: Federation of a domain changed
description: >-
  The tenant now trusts another issuer of sign-in tokens for one of its domains. Whoever runs that
  issuer can sign in as anyone.
runbook: >-
  Compare the domain's issuer and certificates with your identity provider's. If they differ,
  restore them, revoke all sessions, and disable the account that made the change.
falsePositives:
  - A move to another identity provider.
severity: critical
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.dataset:(office365.activity OR entra.audit) -event.outcome:failure
      event.action:(Set\ domain\ authentication* OR Set\ federation\ settings\ on\ domain*)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [user.name]
tags: [microsoft-365, attack.privilege-escalation, attack.t1484.002]
tests:
  - name: new federation settings
    fires: true
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"Set federation settings on domain.","UserId":"mira@larch.example"}'
  - name: an attempt that failed
    fires: false
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"Set federation settings on domain.","UserId":"mira@larch.example","ResultStatus":"Failure"}'
