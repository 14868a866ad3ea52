id: ssh-guessing-then-success
name: SSH Guessing Followed by Success
description: >-
  An address signed in over SSH within ten minutes of five wrong passwords.
runbook: >-
  Treat the account as taken until its owner says otherwise. End its sessions, change its password
  and review what it ran.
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
tests:
  - name: the same address gets in
    fires: true
    logs:
      - 'Mar 14 09:00:00 elm sshd[1]: message repeated 5 times: [ Failed password for mira from 192.0.2.1 port 2 ssh2]'
      - 'Mar 14 09:00:30 elm sshd[1]: Accepted password for mira from 192.0.2.1 port 2 ssh2'
  - name: another one does
    fires: false
    logs:
      - 'Mar 14 09:00:00 elm sshd[1]: message repeated 5 times: [ Failed password for mira from 192.0.2.2 port 2 ssh2]'
      - 'Mar 14 09:00:30 elm sshd[1]: Accepted password for mira from 192.0.2.1 port 2 ssh2'
