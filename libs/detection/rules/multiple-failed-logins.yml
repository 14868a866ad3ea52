id: multiple-failed-logins
name: Multiple Failed Logins
description: >-
  Five or more failed Microsoft 365 sign-ins for one user within five minutes.
runbook: >-
  Compare the addresses with the user's usual ones, and make sure that the account has a second
  factor.
severity: high
timeWindowSeconds: 300
requiredPatterns:
  - fieldName: message
    operation: contains
    value: failed login
    or:
      - fieldName: Operation
        operation: equals
        value: UserLoginFailed
        # A prompt for a second factor, or to stay signed in, is logged as a failure of this type.
        and: [{ fieldName: event.type, operation: equals, value: info, negated: true }]
      - fieldName: event.action
        operation: equals
        value: sign_in
        and: &failed-attempt
          - { fieldName: event.outcome, operation: equals, value: failure }
          - { fieldName: event.type, operation: equals, value: start }
      - { fieldName: Operation, operation: equals, value: UserLoggedIn, and: *failed-attempt }
  - fieldName: source
    operation: equals
    value: Office 365
    or:
      - { fieldName: source, operation: equals, value: Microsoft 365 }
      # In an exported file the source is the file's name, and each record says where it is from.
      - { fieldName: fields.source, operation: equals, value: Office 365 }
      - { fieldName: fields.source, operation: equals, value: Microsoft 365 }
      - { fieldName: Workload, operation: equals, value: AzureActiveDirectory }
      - { fieldName: event.dataset, operation: equals, value: entra.sign_in }
detectionLogic: { operator: FREQUENCY, threshold: 5 }
groupBy: [user.name]
tags: [microsoft-365, attack.credential-access, attack.t1110]
tests:
  - name: five failures
    fires: true
    logs:
      - &log0 '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"mira@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
      - *log0
      - *log0
      - *log0
      - *log0
  - name: four
    fires: false
    logs:
      - &log1 '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"UserLoginFailed","UserId":"mira@larch.example","ClientIP":"192.0.2.1","ErrorNumber":"50126"}'
      - *log1
      - *log1
      - *log1
