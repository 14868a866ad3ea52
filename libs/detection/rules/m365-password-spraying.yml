id: m365-password-spraying
name: Password spraying against Microsoft 365
description: >-
  One address gave a wrong password for ten or more accounts within an hour.
runbook: >-
  Search the address's other sign-ins. One that succeeded, or that was stopped only by a second
  factor, had the right password: change it. Then block the address.
falsePositives:
  - An office whose people share one address, on the morning after a forced change of passwords.
severity: high
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.dataset:(office365.activity OR entra.sign_in) error.code:50126 source.ip:*
detectionLogic: { operator: FREQUENCY, threshold: 10, distinct: user.name }
groupBy: [source.ip]
tags: [microsoft-365, attack.credential-access, attack.t1110.003]
tests:
  - name: ten accounts
    fires: true
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"ash@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"birch@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"cedar@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"elder@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"fir@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"hazel@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"larch@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"maple@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"pine@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"rowan@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
  - name: one account ten times
    fires: false
    logs:
      - &log1 '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"ash@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
