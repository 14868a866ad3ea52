id: multiple-authentication-failures-then-success
name: Multiple authentication failures then success
description: >-
  One user failed to authenticate three times and then succeeded, within five minutes.
runbook: >-
  Ask the user. If the addresses are not theirs, end the account's sessions and change its password.
severity: high
timeWindowSeconds: 300
requiredPatterns:
  - times: 3
    fieldName: event.outcome
    operation: equals
    value: failure
    and:
      - &authentication { fieldName: event.category, operation: equals, value: authentication }
      # A line of this type repeats an attempt that another line reports.
      - &attempt { fieldName: event.type, operation: equals, value: info, negated: true }
      - &has-user { fieldName: user.name, operation: regex, value: . }
    or:
      - fieldName: Operation
        operation: equals
        value: UserLoginFailed
        and: [*attempt, *has-user]
  - allowSameTime: true
    fieldName: event.outcome
    operation: equals
    value: success
    and: [*authentication, *attempt, *has-user]
    or:
      # Microsoft also uses this operation for some logons that went wrong.
      - fieldName: Operation
        operation: equals
        value: UserLoggedIn
        and: [{ fieldName: event.outcome, operation: equals, value: failure, negated: true }]
detectionLogic: { operator: SEQUENCE }
groupBy: [user.name]
tags: [authentication, attack.credential-access, attack.t1110, attack.t1078]
tests:
  - name: three failures first
    fires: true
    logs:
      - 'Mar 14 09:00:00 elm sshd[1]: message repeated 3 times: [ Failed password for mira from 192.0.2.1 port 2 ssh2]'
      - 'Mar 14 09:00:30 elm sshd[1]: Accepted password for mira from 192.0.2.1 port 2 ssh2'
  - name: two
    fires: false
    logs:
      - 'Mar 14 09:00:00 elm sshd[1]: message repeated 2 times: [ Failed password for mira from 192.0.2.1 port 2 ssh2]'
      - 'Mar 14 09:00:30 elm sshd[1]: Accepted password for mira from 192.0.2.1 port 2 ssh2'
