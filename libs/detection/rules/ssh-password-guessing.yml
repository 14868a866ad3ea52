id: ssh-password-guessing
name: SSH Password Guessing
description: >-
  Five or more wrong SSH passwords from one address within five minutes.
runbook: >-
  Check whether that address ever signed in, then block it. A server that accepts only keys cannot
  be attacked in this way.
severity: high
timeWindowSeconds: 300
# Bots come back every few minutes. One alert covers them until they stay away for an hour.
quietPeriodSeconds: 3600
requiredPatterns:
  - fieldName: event.action
    operation: equals
    value: ssh_login
    and:
      - { fieldName: event.outcome, operation: equals, value: failure }
      - { fieldName: event.type, operation: equals, value: start }
    or:
      # On older systems, tagged sshd(pam_unix), the main log has only PAM's line.
      - fieldName: event.action
        operation: equals
        value: pam_authentication
        and:
          - { fieldName: pam.module, operation: equals, value: pam_unix }
          - { fieldName: process.name, operation: equals, value: sshd }
          - { fieldName: pam.service, operation: startsWith, value: sshd, negated: true }
  - { fieldName: source.ip, operation: regex, value: . }
detectionLogic: { operator: FREQUENCY, threshold: 5 }
groupBy: [source.ip]
tags: [ssh, attack.credential-access, attack.t1110.001]
tests:
  - name: five wrong passwords
    fires: true
    logs:
      - 'Mar 14 09:00:00 elm sshd[1]: message repeated 5 times: [ Failed password for mira from 192.0.2.1 port 2 ssh2]'
  - name: four
    fires: false
    logs:
      - 'Mar 14 09:00:00 elm sshd[1]: message repeated 4 times: [ Failed password for mira from 192.0.2.1 port 2 ssh2]'
