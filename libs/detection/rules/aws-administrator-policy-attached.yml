id: aws-administrator-policy-attached
name: AWS administrator policy attached
description: >-
  A user, group or role was given full access to the account, or to its permissions.
runbook: >-
  Find the approval. If there is none, detach the policy, revoke the keys of both the caller and the
  recipient, and review their calls since.
falsePositives:
  - An approved change, or the setting up of a new account.
severity: high
logsource: { product: aws, service: cloudtrail }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.outcome:success eventName:(AttachUserPolicy OR AttachGroupPolicy OR AttachRolePolicy)
      requestParameters.policyArn:(*/AdministratorAccess OR */IAMFullAccess)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [cloud.account.id, user.name]
tags: [aws, attack.privilege-escalation, attack.t1098.003]
tests:
  - name: AdministratorAccess
    fires: true
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"iam.amazonaws.com","eventName":"AttachUserPolicy","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"requestParameters":{"userName":"tovi","policyArn":"arn:aws:iam::aws:policy/AdministratorAccess"}}'
  - name: ReadOnlyAccess
    fires: false
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"iam.amazonaws.com","eventName":"AttachUserPolicy","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"requestParameters":{"userName":"tovi","policyArn":"arn:aws:iam::aws:policy/ReadOnlyAccess"}}'
