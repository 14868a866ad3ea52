id: m365-inbox-rule-hides-mail
name: Inbox rule hides mail about payments
description: >-
  A new inbox rule deletes or buries messages that mention invoices, payments or a break-in, so that
  the owner misses a fraud in their name.
runbook: >-
  Remove the rule, end the user's sessions and change their password. Read their sent mail, and warn
  the finance team and any customer who was written to.
falsePositives:
  - Hardly any.
severity: high
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      Operation:(New-InboxRule OR Set-InboxRule)
      Parameters.Value:(*invoice* OR *payment* OR *wire* OR *phish* OR *hacked*)
      (Parameters.Name:DeleteMessage OR Parameters.Value:(*RSS* OR *Conversation\ History* OR *Junk*))
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [user.name]
tags: [microsoft-365, attack.stealth, attack.t1564.008]
tests:
  - name: invoices go to RSS Feeds
    fires: true
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"Exchange","Operation":"New-InboxRule","UserId":"mira@larch.example","Parameters":[{"Name":"SubjectContainsWords","Value":"invoice"},{"Name":"MoveToFolder","Value":"RSS Feeds"}]}'
  - name: invoices are filed
    fires: false
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"Exchange","Operation":"New-InboxRule","UserId":"mira@larch.example","Parameters":[{"Name":"SubjectContainsWords","Value":"invoice"},{"Name":"MoveToFolder","Value":"Accounts"}]}'
