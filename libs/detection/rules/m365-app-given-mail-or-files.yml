id: m365-app-given-mail-or-files
name: Application allowed to read mail or files
description: >-
  A user or an administrator let an application into mail or into all files. Consent needs no
  password afterwards, and no second factor.
runbook: >-
  Look up the application's publisher and reply address. If you do not know it, revoke the consent,
  block the application, and find who else consented to it.
falsePositives:
  - A mail client or a backup product.
severity: medium
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.dataset:(office365.activity OR entra.audit) -event.outcome:failure event.action:Consent\ to\ application*
      rawLog:(*Mail.Read* OR *Mail.Send* OR *Files.Read*.All* OR *full_access_as_app*)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [user.name]
tags: [microsoft-365, attack.credential-access, attack.t1528]
tests:
  - name: access to mail
    fires: true
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"Consent to application.","UserId":"mira@larch.example","ModifiedProperties":[{"Name":"ConsentAction.Permissions","NewValue":"Scope: offline_access Mail.ReadWrite"}]}'
  - name: only a sign-in
    fires: false
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"AzureActiveDirectory","Operation":"Consent to application.","UserId":"mira@larch.example","ModifiedProperties":[{"Name":"ConsentAction.Permissions","NewValue":"Scope: openid User.Read"}]}'
