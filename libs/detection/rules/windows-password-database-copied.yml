title: Password database copied
id: c648841e-1ef6-52f8-a81b-076fd00725ad
name: windows-password-database-copied
description: >-
  A command exported the SAM or SECURITY hive, or Active Directory's own database.
runbook: >-
  Find the copy and where it went. For a hive, change the host's local and cached passwords. For the
  directory, assume that every account is known: change the krbtgt password twice and then the
  administrators'.
author: GuardianX
logsource: { product: windows, category: process_creation }
detection:
  hive:
    CommandLine|re|i: '\breg(\.exe)?"? +save +"?(hklm|hkey_local_machine)\\(sam|security)\b'
  directory:
    CommandLine|contains: ['ntdsutil*ifm', 'copy*\ntds.dit', 'esentutl*\ntds.dit']
  condition: hive or directory
falsepositives:
  - The making of install media for a new domain controller.
level: critical
tags: [windows, attack.credential-access, attack.t1003.002, attack.t1003.003]
tests:
  - name: the SAM hive
    fires: true
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Windows\\System32\\reg.exe","CommandLine":"reg save HKLM\\SAM C:\\s","ParentImage":"C:\\Windows\\explorer.exe"}}}'
  - name: the directory
    fires: true
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Windows\\System32\\ntdsutil.exe","CommandLine":"ntdsutil \"ac i ntds\" ifm \"create full C:\\x\" q q","ParentImage":"C:\\Windows\\explorer.exe"}}}'
  - name: another hive
    fires: false
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Windows\\System32\\reg.exe","CommandLine":"reg save HKLM\\Software\\Larch C:\\s","ParentImage":"C:\\Windows\\explorer.exe"}}}'
