id: m365-second-factor-removed
name: Second factor removed from an account
description: >-
  Multi-factor authentication was switched off for an account, which leaves its password as the only
  lock.
runbook: >-
  Confirm with the account's owner, by a channel that you already have, that they asked for it: help
  desks are tricked into this. Review the account's sign-ins since.
falsePositives:
  - A help desk that replaces a lost phone.
severity: medium
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.dataset:(office365.activity OR entra.audit) -event.outcome:failure
      event.action:(Disable\ Strong\ Authentication* OR Admin\ deleted\ security\ info*)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [user.name, user.target.name]
tags: [microsoft-365, attack.defense-impairment, attack.t1556.006]
tests:
  - name: it is disabled
    fires: true
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"Disable Strong Authentication.","UserId":"mira@larch.example","ObjectId":"tovi@larch.example"}'
  - name: it is enabled
    fires: false
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"Enable Strong Authentication.","UserId":"mira@larch.example","ObjectId":"tovi@larch.example"}'
