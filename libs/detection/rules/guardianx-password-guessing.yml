id: guardianx-password-guessing
name: Password guessing against GuardianX
description: >-
  One address gave GuardianX five wrong passwords or codes within five minutes, for any accounts.
runbook: >-
  Filter the audit log by the address. If it then signed in, or got as far as a code, it has that
  account's password: end the account's sessions and reset it. Keep strangers out with IP
  restrictions.
falsePositives:
  - A script that still has an old password.
  - Several people behind a proxy that is not named in GUARDIANX_TRUSTED_PROXIES.
severity: high
timeWindowSeconds: 300
requiredPatterns:
  - { fieldName: source, operation: equals, value: GuardianX }
  - { operation: search, value: 'event.action:(login_failed OR mfa_failed)' }
detectionLogic: { operator: FREQUENCY, threshold: 5 }
groupBy: [source.ip]
tags: [guardianx, attack.credential-access, attack.t1110.001]
tests:
  - name: four passwords and a code
    fires: true
    source: GuardianX
    logs:
      - &guess '{"event.action":"login_failed","event.outcome":"failure","user.name":"mira@larch.example","source.ip":"192.0.2.1"}'
      - *guess
      - *guess
      - *guess
      - '{"event.action":"mfa_failed","event.outcome":"failure","user.name":"mira@larch.example","source.ip":"192.0.2.1"}'
  - name: four, and one from elsewhere
    fires: false
    source: GuardianX
    logs:
      - *guess
      - *guess
      - *guess
      - *guess
      - '{"event.action":"login_failed","event.outcome":"failure","user.name":"mira@larch.example","source.ip":"192.0.2.2"}'
  - name: the same words from a sender
    fires: false
    logs: [*guess, *guess, *guess, *guess, *guess]
