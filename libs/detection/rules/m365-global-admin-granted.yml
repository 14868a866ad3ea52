id: m365-global-admin-granted
name: Global administrator role granted
description: >-
  An account was given a role that controls the whole tenant, or that can grant one.
runbook: >-
  Find the approval. If there is none, remove the role, disable both accounts, and review every
  change that either has made since.
falsePositives:
  - An approved change.
severity: high
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.dataset:(office365.activity OR entra.audit) -event.outcome:failure event.action:Add\ member\ to\ role*
      user.target.roles:("Global Administrator" OR "Company Administrator" OR Privileged*Administrator)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [user.name, user.target.name]
tags: [microsoft-365, attack.persistence, attack.privilege-escalation, attack.t1098.003]
tests:
  - name: Global Administrator
    fires: true
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"Add member to role.","UserId":"mira@larch.example","ObjectId":"tovi@larch.example","ModifiedProperties":[{"Name":"Role.DisplayName","NewValue":"Global Administrator"}]}'
  - name: a reading role
    fires: false
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"Add member to role.","UserId":"mira@larch.example","ObjectId":"tovi@larch.example","ModifiedProperties":[{"Name":"Role.DisplayName","NewValue":"Global Reader"}]}'
