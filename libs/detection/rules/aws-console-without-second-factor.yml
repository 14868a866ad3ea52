id: aws-console-without-second-factor
name: AWS console sign-in without a second factor
description: >-
  An IAM user signed in to the console with a password alone.
runbook: >-
  Confirm the address with the user, and have them register a second factor. A policy that denies
  everything without one ends these alerts.
falsePositives:
  - A new user's first sign-in.
severity: medium
logsource: { product: aws, service: cloudtrail }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      eventName:ConsoleLogin userIdentity.type:IAMUser event.outcome:success
      additionalEventData.MFAUsed:No
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [cloud.account.id, user.name]
tags: [aws, attack.initial-access, attack.t1078.004]
tests:
  - name: a password alone
    fires: true
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"signin.amazonaws.com","eventName":"ConsoleLogin","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"responseElements":{"ConsoleLogin":"Success"},"additionalEventData":{"MFAUsed":"No"}}'
  - name: single sign-on, which checks the factor itself
    fires: false
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"signin.amazonaws.com","eventName":"ConsoleLogin","recipientAccountId":"111122223333","userIdentity":{"type":"AssumedRole"},"responseElements":{"ConsoleLogin":"Success"},"additionalEventData":{"MFAUsed":"No"}}'
