id: aws-monitoring-stopped
name: AWS logging or detection stopped
description: >-
  A trail, a flow log, GuardDuty, Security Hub or Config was stopped or deleted.
runbook: >-
  Start it again, and revoke the caller's keys and sessions until its owner has explained.
  CloudTrail's event history keeps 90 days of management calls even with no trail: read the gap
  there.
falsePositives:
  - The removal of a test account's resources.
severity: critical
logsource: { product: aws, service: cloudtrail }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.outcome:success eventName:(StopLogging OR DeleteTrail OR DeleteFlowLogs OR
      DisableSecurityHub OR StopConfigurationRecorder OR DeleteDetector)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [cloud.account.id, user.name]
tags: [aws, attack.defense-impairment, attack.t1685.002]
tests:
  - name: a trail is stopped
    fires: true
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"cloudtrail.amazonaws.com","eventName":"StopLogging","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"}}'
  - name: the call is denied
    fires: false
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"cloudtrail.amazonaws.com","eventName":"StopLogging","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"errorCode":"AccessDenied"}'
