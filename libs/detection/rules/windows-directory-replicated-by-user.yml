id: windows-directory-replicated-by-user
name: Directory secrets replicated by a user
description: >-
  An account that is not a computer asked a domain controller for the secrets of the directory, as
  DCSync does.
runbook: >-
  Find the account's logon to this controller for its address, and disable the account. Assume that
  every password hash is known: change the krbtgt password twice, and then the administrators'.
falsePositives:
  - A directory synchronisation service with an account of another name.
severity: critical
logsource: { product: windows, service: security }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      winlog.event_id:4662 winlog.event_data.Properties:*1131f6ad-9c07-11d1-f79f-00c04fc2dcd2*
      -winlog.event_data.SubjectUserName:(*$ OR MSOL_*)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [user.name]
tags: [windows, attack.credential-access, attack.t1003.006]
tests:
  - name: by a user
    fires: true
    logs:
      - '{"winlog":{"event_id":4662,"channel":"Security","computer_name":"dc1","event_data":{"SubjectUserName":"mira","Properties":"%%7688 {1131f6ad-9c07-11d1-f79f-00c04fc2dcd2}"}}}'
  - name: by another controller
    fires: false
    logs:
      - '{"winlog":{"event_id":4662,"channel":"Security","computer_name":"dc1","event_data":{"SubjectUserName":"DC2$","Properties":"%%7688 {1131f6ad-9c07-11d1-f79f-00c04fc2dcd2}"}}}'
