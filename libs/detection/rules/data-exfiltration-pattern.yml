id: data-exfiltration-pattern
name: Data Exfiltration Pattern
description: >-
  Within half an hour one user opened a file, downloaded one, and then sent data out or made a link
  that anyone can open.
runbook: >-
  Check what the files hold and where they went, and withdraw any public link.
severity: high
timeWindowSeconds: 1800
requiredPatterns:
  - fieldName: category
    operation: equals
    value: File
    or:
      - { fieldName: Operation, operation: startsWith, value: FileAccessed }
      - { fieldName: Operation, operation: equals, value: FilePreviewed }
  - fieldName: message
    operation: contains
    value: download
    or:
      - { fieldName: Operation, operation: contains, value: Downloaded }
  - fieldName: category
    operation: equals
    value: Network
    or:
      - { fieldName: Operation, operation: equals, value: AnonymousLinkCreated }
      - { fieldName: Operation, operation: equals, value: SharingInvitationCreated }
detectionLogic: { operator: SEQUENCE }
groupBy: [user.name]
tags: [data, attack.collection, attack.exfiltration, attack.t1530, attack.t1567]
tests:
  - name: a link for anyone
    fires: true
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"SharePoint","Operation":"FileAccessed","UserId":"mira@larch.example"}'
      - '{"CreationTime":"2026-03-14T09:01:00","Workload":"SharePoint","Operation":"FileDownloaded","UserId":"mira@larch.example"}'
      - '{"CreationTime":"2026-03-14T09:02:00","Workload":"SharePoint","Operation":"AnonymousLinkCreated","UserId":"mira@larch.example"}'
  - name: an edit
    fires: false
    logs:
      - '{"CreationTime":"2026-03-14T09:00:00","Workload":"SharePoint","Operation":"FileAccessed","UserId":"mira@larch.example"}'
      - '{"CreationTime":"2026-03-14T09:01:00","Workload":"SharePoint","Operation":"FileDownloaded","UserId":"mira@larch.example"}'
      - '{"CreationTime":"2026-03-14T09:02:00","Workload":"SharePoint","Operation":"FileModified","UserId":"mira@larch.example"}'
