title: Security log cleared
id: ab934c23-e7ca-5143-9ab1-fa1d4db05364
name: windows-security-log-cleared
description: >-
  Someone emptied the Security event log.
runbook: >-
  The copy here is intact: read this host's logons and new processes of the hours before. Ask the
  account's owner, and treat the host as taken if it was not them.
author: GuardianX
logsource: { product: windows, service: security }
detection:
  selection:
    EventID: 1102
  condition: selection
falsepositives:
  - The preparation of a system image.
level: high
tags: [windows, attack.defense-impairment, attack.t1685.005]
tests:
  - name: the log is cleared
    fires: true
    logs:
      - '{"winlog":{"event_id":1102,"channel":"Security","computer_name":"dc1","event_data":{"SubjectUserName":"mira"}}}'
  - name: the same id in another log
    fires: false
    logs:
      - '{"winlog":{"event_id":1102,"channel":"Application","computer_name":"desk-7","event_data":{}}}'
