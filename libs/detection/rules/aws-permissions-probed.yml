id: aws-permissions-probed
name: AWS permissions probed
description: >-
  One user was denied eight or more different calls within ten minutes, as when someone tries out
  what a stolen key can do.
runbook: >-
  Compare the address and the user agent with the user's usual ones. If they are new, deactivate the
  key, find where it leaked, and read the calls that did succeed.
falsePositives:
  - Someone with few rights who clicks through the console.
severity: medium
logsource: { product: aws, service: cloudtrail }
timeWindowSeconds: 600
requiredPatterns:
  - operation: search
    value: >-
      errorCode:(AccessDenied* OR *UnauthorizedOperation) userIdentity.type:IAMUser
detectionLogic: { operator: FREQUENCY, threshold: 8, distinct: eventName }
groupBy: [cloud.account.id, user.name]
tags: [aws, attack.discovery, attack.t1580]
tests:
  - name: eight calls
    fires: true
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"iam.amazonaws.com","eventName":"ListUsers","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"errorCode":"AccessDenied"}'
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"iam.amazonaws.com","eventName":"ListRoles","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"errorCode":"AccessDenied"}'
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"iam.amazonaws.com","eventName":"ListGroups","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"errorCode":"AccessDenied"}'
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"iam.amazonaws.com","eventName":"ListPolicies","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"errorCode":"AccessDenied"}'
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"iam.amazonaws.com","eventName":"ListAccessKeys","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"errorCode":"AccessDenied"}'
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"iam.amazonaws.com","eventName":"GetAccountSummary","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"errorCode":"AccessDenied"}'
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"iam.amazonaws.com","eventName":"GetUser","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"errorCode":"AccessDenied"}'
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"iam.amazonaws.com","eventName":"GetRole","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"errorCode":"AccessDenied"}'
  - name: one call that is retried
    fires: false
    logs:
      - &log1 '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"iam.amazonaws.com","eventName":"GetUser","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"errorCode":"AccessDenied"}'
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
