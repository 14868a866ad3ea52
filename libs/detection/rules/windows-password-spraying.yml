id: windows-password-spraying
name: Password spraying against Windows accounts
description: >-
  One address failed to sign in to ten or more accounts within half an hour, which stays under each
  account's lockout.
runbook: >-
  Search for successful logons from the address, and change the passwords of those accounts. If the
  address is inside, the host there is taken.
falsePositives:
  - A gateway or a terminal server that many people sign in through.
severity: high
logsource: { product: windows, service: security }
timeWindowSeconds: 1800
requiredPatterns:
  - operation: search
    value: >-
      winlog.event_id:(4625 OR 4771) source.ip:* -source.ip:(127.0.0.1 OR "::1")
detectionLogic: { operator: FREQUENCY, threshold: 10, distinct: user.name }
groupBy: [source.ip]
tags: [windows, attack.credential-access, attack.t1110.003]
tests:
  - name: ten accounts
    fires: true
    logs:
      - '{"winlog":{"event_id":4771,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"ash","Status":"0x18","IpAddress":"10.0.0.5"}}}'
      - '{"winlog":{"event_id":4771,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"birch","Status":"0x18","IpAddress":"10.0.0.5"}}}'
      - '{"winlog":{"event_id":4771,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"cedar","Status":"0x18","IpAddress":"10.0.0.5"}}}'
      - '{"winlog":{"event_id":4771,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"elder","Status":"0x18","IpAddress":"10.0.0.5"}}}'
      - '{"winlog":{"event_id":4771,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"fir","Status":"0x18","IpAddress":"10.0.0.5"}}}'
      - '{"winlog":{"event_id":4771,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"hazel","Status":"0x18","IpAddress":"10.0.0.5"}}}'
      - '{"winlog":{"event_id":4771,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"larch","Status":"0x18","IpAddress":"10.0.0.5"}}}'
      - '{"winlog":{"event_id":4771,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"maple","Status":"0x18","IpAddress":"10.0.0.5"}}}'
      - '{"winlog":{"event_id":4771,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"pine","Status":"0x18","IpAddress":"10.0.0.5"}}}'
      - '{"winlog":{"event_id":4771,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"rowan","Status":"0x18","IpAddress":"10.0.0.5"}}}'
  - name: one account ten times
    fires: false
    logs:
      - &log1 '{"winlog":{"event_id":4771,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"ash","Status":"0x18","IpAddress":"10.0.0.5"}}}'
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
