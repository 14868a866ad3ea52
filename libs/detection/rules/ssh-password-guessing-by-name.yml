id: ssh-password-guessing-by-name
name: SSH Password Guessing from a Named Host
description: >-
  Five or more wrong SSH passwords within five minutes from one peer that the server logged by name,
  not by address.
runbook: >-
  The peer controls its own reverse DNS, so find its address before you block it.
severity: high
timeWindowSeconds: 300
quietPeriodSeconds: 3600
requiredPatterns:
  - { fieldName: source.address, operation: regex, value: . }
  - { fieldName: source.ip, operation: regex, value: ., negated: true }
  - fieldName: event.action
    operation: equals
    value: ssh_login
    and:
      - { fieldName: event.outcome, operation: equals, value: failure }
      - { fieldName: event.type, operation: equals, value: start }
    or:
      - fieldName: event.action
        operation: equals
        value: pam_authentication
        and:
          - { fieldName: pam.module, operation: equals, value: pam_unix }
          - { fieldName: process.name, operation: equals, value: sshd }
          - { fieldName: pam.service, operation: startsWith, value: sshd, negated: true }
detectionLogic: { operator: FREQUENCY, threshold: 5 }
groupBy: [source.address]
tags: [ssh, attack.credential-access, attack.t1110.001]
tests:
  - name: from a name
    fires: true
    logs:
      - 'Mar 14 09:00:00 elm sshd[1]: message repeated 5 times: [ Failed password for mira from bot.example port 2 ssh2]'
  - name: from an address
    fires: false
    logs:
      - 'Mar 14 09:00:00 elm sshd[1]: message repeated 5 times: [ Failed password for mira from 192.0.2.1 port 2 ssh2]'
