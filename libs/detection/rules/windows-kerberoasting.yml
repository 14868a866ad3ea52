id: windows-kerberoasting
name: Weak service tickets requested in bulk
description: >-
  One user asked for RC4 tickets to five or more service accounts within ten minutes. Such tickets
  can be cracked for the services' passwords.
runbook: >-
  Give the service accounts in the evidence long new passwords, and then examine the host at the
  source address. Watch those accounts for logons from new places.
falsePositives:
  - A scanner, or an old application that knows only RC4.
severity: high
logsource: { product: windows, service: security }
timeWindowSeconds: 600
requiredPatterns:
  - operation: search
    value: >-
      winlog.event_id:4769 winlog.event_data.TicketEncryptionType:0x17 event.outcome:success
      -service.name:(*$ OR krbtgt)
detectionLogic: { operator: FREQUENCY, threshold: 5, distinct: service.name }
groupBy: [user.name]
tags: [windows, attack.credential-access, attack.t1558.003]
tests:
  - name: five services
    fires: true
    logs:
      - '{"winlog":{"event_id":4769,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"mira@LARCH","ServiceName":"svc-ash","TicketEncryptionType":"0x17","Status":"0x0"}}}'
      - '{"winlog":{"event_id":4769,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"mira@LARCH","ServiceName":"svc-birch","TicketEncryptionType":"0x17","Status":"0x0"}}}'
      - '{"winlog":{"event_id":4769,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"mira@LARCH","ServiceName":"svc-cedar","TicketEncryptionType":"0x17","Status":"0x0"}}}'
      - '{"winlog":{"event_id":4769,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"mira@LARCH","ServiceName":"svc-elder","TicketEncryptionType":"0x17","Status":"0x0"}}}'
      - '{"winlog":{"event_id":4769,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"mira@LARCH","ServiceName":"svc-fir","TicketEncryptionType":"0x17","Status":"0x0"}}}'
  - name: one service five times
    fires: false
    logs:
      - &log1 '{"winlog":{"event_id":4769,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"mira@LARCH","ServiceName":"svc-sql","TicketEncryptionType":"0x17","Status":"0x0"}}}'
      - *log1
      - *log1
      - *log1
      - *log1
  - name: AES tickets
    fires: false
    logs:
      - '{"winlog":{"event_id":4769,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"mira@LARCH","ServiceName":"svc-ash","TicketEncryptionType":"0x12","Status":"0x0"}}}'
      - '{"winlog":{"event_id":4769,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"mira@LARCH","ServiceName":"svc-birch","TicketEncryptionType":"0x12","Status":"0x0"}}}'
      - '{"winlog":{"event_id":4769,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"mira@LARCH","ServiceName":"svc-cedar","TicketEncryptionType":"0x12","Status":"0x0"}}}'
      - '{"winlog":{"event_id":4769,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"mira@LARCH","ServiceName":"svc-elder","TicketEncryptionType":"0x12","Status":"0x0"}}}'
      - '{"winlog":{"event_id":4769,"channel":"Security","computer_name":"dc1","event_data":{"TargetUserName":"mira@LARCH","ServiceName":"svc-fir","TicketEncryptionType":"0x12","Status":"0x0"}}}'
