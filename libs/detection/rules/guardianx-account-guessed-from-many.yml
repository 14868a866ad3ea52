id: guardianx-account-guessed-from-many
name: One GuardianX account guessed at from many addresses
description: >-
  Five addresses failed to sign in to one account within an hour, which stays under each address's
  limit.
runbook: >-
  Check in the audit log that none of them signed in. Require a second factor of the account, and
  keep strangers out with IP restrictions.
severity: high
timeWindowSeconds: 3600
requiredPatterns:
  - { fieldName: source, operation: equals, value: GuardianX }
  - { operation: search, value: 'event.action:(login_failed OR mfa_failed) user.name:*' }
detectionLogic: { operator: FREQUENCY, threshold: 5, distinct: source.ip }
groupBy: [user.name]
tags: [guardianx, attack.credential-access, attack.t1110.001]
tests:
  - name: five addresses
    fires: true
    source: GuardianX
    logs:
      - &guess '{"event.action":"login_failed","event.outcome":"failure","user.name":"mira@larch.example","source.ip":"192.0.2.1"}'
      - '{"event.action":"login_failed","event.outcome":"failure","user.name":"mira@larch.example","source.ip":"192.0.2.2"}'
      - '{"event.action":"login_failed","event.outcome":"failure","user.name":"mira@larch.example","source.ip":"192.0.2.3"}'
      - '{"event.action":"login_failed","event.outcome":"failure","user.name":"mira@larch.example","source.ip":"192.0.2.4"}'
      - '{"event.action":"login_failed","event.outcome":"failure","user.name":"mira@larch.example","source.ip":"192.0.2.5"}'
  - name: one address five times
    fires: false
    source: GuardianX
    logs: [*guess, *guess, *guess, *guess, *guess]
