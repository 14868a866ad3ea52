id: aws-root-signed-in
name: AWS root user signed in
description: >-
  The root user signed in to the console. No policy of the account limits it, and daily work never
  needs it.
runbook: >-
  Ask the holders of the root password which task needed it. If none did, change the password and
  the second factor, delete root's access keys, and review all that it did.
falsePositives:
  - One of the few tasks that only root can do.
severity: high
logsource: { product: aws, service: cloudtrail }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      eventName:ConsoleLogin userIdentity.type:Root event.outcome:success
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [cloud.account.id]
tags: [aws, attack.initial-access, attack.t1078.004]
tests:
  - name: root
    fires: true
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"signin.amazonaws.com","eventName":"ConsoleLogin","recipientAccountId":"111122223333","userIdentity":{"type":"Root"},"responseElements":{"ConsoleLogin":"Success"},"additionalEventData":{"MFAUsed":"Yes"}}'
  - name: a user
    fires: false
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"signin.amazonaws.com","eventName":"ConsoleLogin","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"responseElements":{"ConsoleLogin":"Success"},"additionalEventData":{"MFAUsed":"Yes"}}'
