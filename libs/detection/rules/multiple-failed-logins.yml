id: multiple-failed-logins
name: Multiple Failed Logins
description: >-
  Five or more failed Microsoft 365 sign-ins for one user within five minutes. Compare the addresses
  with the user's usual ones, and make sure that the account has a second factor.
severity: high
timeWindowSeconds: 300
requiredPatterns:
  - fieldName: message
    operation: contains
    value: failed login
    or:
      - { fieldName: Operation, operation: equals, value: UserLoginFailed }
  - fieldName: source
    operation: equals
    value: Office 365
    or:
      - { fieldName: source, operation: equals, value: Microsoft 365 }
      # In an exported file the source is the file's name, and each record says where it is from.
      - { fieldName: fields.source, operation: equals, value: Office 365 }
      - { fieldName: fields.source, operation: equals, value: Microsoft 365 }
      - { fieldName: Workload, operation: equals, value: AzureActiveDirectory }
detectionLogic: { operator: FREQUENCY, threshold: 5 }
groupBy: [user.name]
tags: [microsoft-365, attack.credential-access, attack.t1110]
