id: failing-integration
name: Failing Integration
description: >-
  An integration has been unable to collect for 15 minutes.
runbook: >-
  Read its error on the Integrations page. A secret may have expired, or an intruder may have
  revoked it. Mend it soon, since some services keep their records for only seven days.
severity: high
timeWindowSeconds: 3600
requiredPatterns:
  - { fieldName: source, operation: equals, value: GuardianX }
  - { fieldName: event.action, operation: equals, value: integration_failing }
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [integration.name]
tags: [health, attack.t1685]
tests:
  - name: GuardianX's own notice
    fires: true
    source: GuardianX
    logs:
      - '{"event":{"action":"integration_failing"},"integration":{"name":"Production"}}'
  - name: the same words from a sender
    fires: false
    logs:
      - '{"event":{"action":"integration_failing"},"integration":{"name":"Production"}}'
