id: aws-snapshot-shared
name: AWS snapshot shared outside the account
description: >-
  A snapshot of a disk or a database was opened to another account or to everyone. Its data can then
  be copied with no trace here.
runbook: >-
  Check whether the other account is one of yours. If not, remove the permission, revoke the
  caller's keys, and treat every secret on that disk as known.
falsePositives:
  - Backups to another account of your own.
severity: high
logsource: { product: aws, service: cloudtrail }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.outcome:success
      (requestParameters.createVolumePermission.add.items.userId:* OR
      requestParameters.createVolumePermission.add.items.group:all OR
      (eventName:ModifyDB*SnapshotAttribute requestParameters.valuesToAdd:*))
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [cloud.account.id, user.name]
tags: [aws, attack.exfiltration, attack.t1537]
tests:
  - name: it is shared
    fires: true
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"ec2.amazonaws.com","eventName":"ModifySnapshotAttribute","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"requestParameters":{"createVolumePermission":{"add":{"items":[{"userId":"444455556666"}]}}}}'
  - name: the share is withdrawn
    fires: false
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"ec2.amazonaws.com","eventName":"ModifySnapshotAttribute","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"requestParameters":{"createVolumePermission":{"remove":{"items":[{"userId":"444455556666"}]}}}}'
