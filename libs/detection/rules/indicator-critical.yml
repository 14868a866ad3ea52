id: indicator-critical
name: Threat indicator of critical severity
description: >-
  An event holds an address, domain, URL or hash that a feed rates critical, or a hunt has found one in
  stored events.
runbook: >-
  Look the value up under Threat Intelligence, for its reports and every sighting.
  Treat the host as compromised until shown otherwise: isolate it, and block the value.
  If the value is harmless, put it on the allow list.
falsePositives:
  - An address or a domain that many sites share, or that has changed hands.
severity: critical
quietPeriodSeconds: 604800
requiredPatterns:
  - { fieldName: threat.indicator.severity, operation: equals, value: critical }
detectionLogic: { operator: OR }
groupBy: [threat.indicator.name]
tags: [threat-intelligence, attack.command-and-control, attack.t1071]
tests:
  - name: an event with the mark
    fires: true
    logs: ['{"threat.indicator.name":"evil.example","threat.indicator.severity":"critical"}']
  - name: a mark of another severity
    fires: false
    logs: ['{"threat.indicator.name":"evil.example","threat.indicator.severity":"low"}']
  - name: what a sender claimed
    fires: false
    logs: ['{"sender.threat.indicator.severity":"critical"}']
