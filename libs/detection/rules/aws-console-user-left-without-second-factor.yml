id: aws-console-user-left-without-second-factor
name: AWS console user left without a second factor
description: >-
  An IAM user was given a console password, and had no second factor a day later. Intruders make
  such users to keep their access.
runbook: >-
  Find who the user is for. If nobody claims it, delete it and review the caller that made it.
  Otherwise have its owner register a second factor.
falsePositives:
  - A colleague who has not started yet.
severity: low
logsource: { product: aws, service: cloudtrail }
timeWindowSeconds: 86400
requiredPatterns:
  - operation: search
    value: >-
      eventName:CreateLoginProfile event.outcome:success
  - operation: search
    absent: true
    value: >-
      eventName:EnableMFADevice event.outcome:success
detectionLogic: { operator: SEQUENCE }
groupBy: [cloud.account.id, requestParameters.userName]
tags: [aws, attack.persistence, attack.t1136.003]
tests:
  - name: no second factor
    fires: true
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:01:00Z","eventSource":"iam.amazonaws.com","eventName":"CreateLoginProfile","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"requestParameters":{"userName":"backup"}}'
      - '{"eventVersion":"1.08","eventTime":"2026-03-15T10:00:00Z","eventSource":"s3.amazonaws.com","eventName":"ListBuckets","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"}}'
  - name: one is registered
    fires: false
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:01:00Z","eventSource":"iam.amazonaws.com","eventName":"CreateLoginProfile","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"requestParameters":{"userName":"backup"}}'
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T10:00:00Z","eventSource":"iam.amazonaws.com","eventName":"EnableMFADevice","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"requestParameters":{"userName":"backup"}}'
      - '{"eventVersion":"1.08","eventTime":"2026-03-15T10:00:00Z","eventSource":"s3.amazonaws.com","eventName":"ListBuckets","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"}}'
  - name: the trail has gone silent
    fires: false
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:01:00Z","eventSource":"iam.amazonaws.com","eventName":"CreateLoginProfile","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"requestParameters":{"userName":"backup"}}'
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T11:00:00Z","eventSource":"s3.amazonaws.com","eventName":"ListBuckets","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"}}'
