id: m365-mail-forwarded
name: Mail forwarding set up
description: >-
  An inbox rule or a mailbox setting now sends mail on to another address. It keeps working after
  the password is changed.
runbook: >-
  Read the address in the evidence. If the user does not know it, remove the forwarding, end their
  sessions, change their password, and trace which messages have left.
falsePositives:
  - Forwarding to a colleague during leave.
severity: high
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      Operation:(New-InboxRule OR Set-InboxRule OR Set-Mailbox) -event.outcome:failure
      Parameters.Name:(ForwardTo OR ForwardAsAttachmentTo OR RedirectTo OR ForwardingSmtpAddress)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [user.name]
tags: [microsoft-365, attack.collection, attack.t1114.003]
tests:
  - name: a forwarding rule
    fires: true
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"Exchange","Operation":"New-InboxRule","UserId":"mira@larch.example","Parameters":[{"Name":"ForwardTo","Value":"drop@elsewhere.example"}]}'
  - name: a filing rule
    fires: false
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"Exchange","Operation":"New-InboxRule","UserId":"mira@larch.example","Parameters":[{"Name":"MoveToFolder","Value":"Receipts"}]}'
