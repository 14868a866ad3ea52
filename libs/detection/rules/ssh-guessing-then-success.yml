id: ssh-guessing-then-success
name: SSH Guessing Followed by Success
description: >-
  An address signed in over SSH within ten minutes of five wrong passwords. Treat the account as
  taken until its owner says otherwise. End its sessions, change its password and review what it ran.
severity: critical
timeWindowSeconds: 600
requiredPatterns:
  - times: 5
    fieldName: event.action
    operation: equals
    value: ssh_login
    and:
      - { fieldName: event.outcome, operation: equals, value: failure }
      - { fieldName: event.type, operation: equals, value: start }
  - allowSameTime: true
    fieldName: event.action
    operation: equals
    value: ssh_login
    and:
      - { fieldName: event.outcome, operation: equals, value: success }
detectionLogic: { operator: SEQUENCE }
groupBy: [source.ip]
tags: [ssh, attack.credential-access, attack.initial-access, attack.t1110.001, attack.t1078]
