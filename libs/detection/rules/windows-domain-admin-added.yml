id: windows-domain-admin-added
name: Member added to the administrators of a domain
description: >-
  An account joined Domain Admins, Enterprise Admins or Schema Admins.
runbook: >-
  Find the approval for the change. If there is none, remove the member, and disable both it and the
  account that added it.
falsePositives:
  - An approved change.
severity: high
logsource: { product: windows, service: security }
timeWindowSeconds: 3600
requiredPatterns:
  # Windows translates the names of these groups, but not their SIDs.
  - operation: search
    value: >-
      event.action:group_member_added group.id:(S-1-5-21-*-512 OR S-1-5-21-*-518 OR S-1-5-21-*-519)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [group.name, user.name]
tags: [windows, attack.persistence, attack.privilege-escalation, attack.t1098.007]
tests:
  - name: in any language
    fires: true
    logs:
      - '{"winlog":{"event_id":4728,"channel":"Security","computer_name":"dc1","event_data":{"SubjectUserName":"mira","MemberName":"CN=tovi,DC=larch","TargetUserName":"Admins du domaine","TargetSid":"S-1-5-21-1-2-3-512"}}}'
  - name: another group
    fires: false
    logs:
      - '{"winlog":{"event_id":4728,"channel":"Security","computer_name":"dc1","event_data":{"SubjectUserName":"mira","MemberName":"CN=tovi,DC=larch","TargetUserName":"Printer Admins","TargetSid":"S-1-5-21-1-2-3-1512"}}}'
