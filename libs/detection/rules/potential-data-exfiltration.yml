id: potential-data-exfiltration
name: Potential data exfiltration
description: >-
  One user read ten or more files and then sent over 100 MB out of the network, within half an hour.
runbook: >-
  Check what the files hold, and whether the destination is one that the organisation uses.
severity: high
timeWindowSeconds: 1800
requiredPatterns:
  - times: 10
    fieldName: event.category
    operation: equals
    value: file
    and:
      - { fieldName: event.type, operation: equals, value: access }
      - &has-user { fieldName: user.name, operation: regex, value: . }
    or:
      - { fieldName: Operation, operation: regex, value: '^File(Accessed|(Sync)?Downloaded)' }
  - fieldName: source.bytes
    operation: greaterThan
    value: 100000000
    and:
      - &outbound { fieldName: network.direction, operation: regex, value: '^(outbound|egress)$' }
      - *has-user
    or:
      # A total counts only where the sender does not say how much went each way.
      - fieldName: network.bytes
        operation: greaterThan
        value: 100000000
        and:
          - *outbound
          - *has-user
          - { fieldName: source.bytes, operation: regex, value: ., negated: true }
detectionLogic: { operator: SEQUENCE }
groupBy: [user.name]
tags: [data, attack.collection, attack.exfiltration, attack.t1039, attack.t1048]
tests:
  - name: ten files, then 200 MB
    fires: true
    logs:
      - '{"event":{"category":"file","type":"access","repeat_count":10},"user":"mira"}'
      - '{"user":"mira","network":{"direction":"outbound","bytes":200000000}}'
  - name: then 2 MB
    fires: false
    logs:
      - '{"event":{"category":"file","type":"access","repeat_count":10},"user":"mira"}'
      - '{"user":"mira","network":{"direction":"outbound","bytes":2000000}}'
