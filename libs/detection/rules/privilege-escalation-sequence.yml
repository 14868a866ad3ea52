id: privilege-escalation-sequence
name: Privilege Escalation Sequence
description: >-
  Within ten minutes an account was created or signed in, was added to a group, and acted as an
  administrator. Find who approved the change. If nobody did, disable the account and review what it did.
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
      - { fieldName: Operation, operation: equals, value: Add user. }
  - fieldName: message
    operation: contains
    value: added to group
    or:
      - fieldName: event.action
        operation: equals
        value: group_member_added
        and: [{ fieldName: group.name, operation: regex, value: '^(sudo|wheel|root)$|admin' }]
      - { fieldName: Operation, operation: equals, value: Add member to group. }
  - fieldName: message
    operation: contains
    value: admin
    or:
      - fieldName: user.effective.name
        operation: equals
        value: root
        and: [{ fieldName: event.outcome, operation: equals, value: success }]
      - { fieldName: Operation, operation: equals, value: Add member to role. }
detectionLogic: { operator: SEQUENCE }
groupBy: [user.name]
tags: [accounts, attack.privilege-escalation, attack.persistence, attack.t1098, attack.t1136]
