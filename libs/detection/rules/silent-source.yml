id: silent-source
name: Silent Source
description: >-
  A source that used to send has sent nothing for longer than its settings allow.
runbook: >-
  Check its shipper and its network, since an intruder often stops the logs first.
severity: high
timeWindowSeconds: 3600
requiredPatterns:
  - { fieldName: source, operation: equals, value: GuardianX }
  - { fieldName: event.action, operation: equals, value: source_silent }
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [log.source.name]
tags: [health, attack.t1685]
tests:
  - name: GuardianX's own notice
    fires: true
    source: GuardianX
    logs:
      - '{"event":{"action":"source_silent"},"log":{"source":{"name":"gate"}}}'
  - name: the same words from a sender
    fires: false
    logs:
      - '{"event":{"action":"source_silent"},"log":{"source":{"name":"gate"}}}'
