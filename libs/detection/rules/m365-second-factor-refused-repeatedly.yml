id: m365-second-factor-refused-repeatedly
name: Second factor refused again and again
description: >-
  A user declined or ignored five prompts within ten minutes. Someone has their password, and hopes
  to wear them down.
runbook: >-
  Call the user, and change their password now. Check whether a later prompt was accepted, and if so
  end their sessions and review the methods registered on the account.
falsePositives:
  - A phone that is offline.
severity: high
timeWindowSeconds: 600
requiredPatterns:
  - operation: search
    value: >-
      event.dataset:(office365.activity OR entra.sign_in) error.code:500121
detectionLogic: { operator: FREQUENCY, threshold: 5 }
groupBy: [user.name]
tags: [microsoft-365, attack.credential-access, attack.t1621]
tests:
  - name: five refusals
    fires: true
    logs:
      - &log0 '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"mira@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"500121"}'
      - *log0
      - *log0
      - *log0
      - *log0
  - name: four
    fires: false
    logs:
      - &log1 '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"mira@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"500121"}'
      - *log1
      - *log1
      - *log1
