id: privilege-escalation-sequence
name: Privilege Escalation Sequence
description: >-
  Within ten minutes an account was created or signed in, was added to a group, and acted as an
  administrator.
runbook: >-
  Find who approved the change. If nobody did, disable the account and review what it did.
severity: critical
timeWindowSeconds: 600
requiredPatterns:
  - fieldName: category
    operation: equals
    value: User
    or:
      - { fieldName: event.action, operation: equals, value: user_created }
      - fieldName: event.action
        operation: equals
        value: ssh_login
        and: [{ fieldName: event.outcome, operation: equals, value: success }]
      # Office 365 ends an operation with a full stop, and Microsoft Graph does not.
      - fieldName: event.action
        operation: equals
        value: Add user.
        and: &done [{ fieldName: event.outcome, operation: equals, value: failure, negated: true }]
      - { fieldName: event.action, operation: equals, value: Add user, and: *done }
  - fieldName: message
    operation: contains
    value: added to group
    or:
      - fieldName: event.action
        operation: equals
        value: group_member_added
        and: [{ fieldName: group.name, operation: regex, value: '^(sudo|wheel|root)$|admin' }]
      # Windows translates the names of its administrators' groups, but not their SIDs.
      - fieldName: event.action
        operation: equals
        value: group_member_added
        and: [{ fieldName: group.id, operation: regex, value: '^S-1-5-(32-544|21-.*-51[289])$' }]
      - { fieldName: event.action, operation: startsWith, value: Add member to group, and: *done }
  - fieldName: message
    operation: contains
    value: admin
    or:
      - fieldName: user.effective.name
        operation: equals
        value: root
        and: [{ fieldName: event.outcome, operation: equals, value: success }]
      - { fieldName: event.action, operation: startsWith, value: Add member to role, and: *done }
      - { fieldName: event.action, operation: equals, value: privileges_assigned }
detectionLogic: { operator: SEQUENCE }
groupBy: [user.name]
tags: [accounts, attack.privilege-escalation, attack.persistence, attack.t1098, attack.t1136]
tests:
  - name: created, made an administrator, and root
    fires: true
    logs:
      - 'Mar 14 08:58:00 elm useradd[1]: new user: name=mira, UID=1001'
      - "Mar 14 08:59:00 elm usermod[1]: add 'mira' to group 'sudo'"
      - 'Mar 14 09:00:00 elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/bin/sh'
  - name: an ordinary group
    fires: false
    logs:
      - 'Mar 14 08:58:00 elm useradd[1]: new user: name=mira, UID=1001'
      - "Mar 14 08:59:00 elm usermod[1]: add 'mira' to group 'audio'"
      - 'Mar 14 09:00:00 elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/bin/sh'
