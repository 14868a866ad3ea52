title: Shadow copies or backups deleted
id: 02ccd467-8ba8-5df8-9bec-cdac51939821
name: windows-backups-destroyed
description: >-
  A command removed the means to restore this host. Ransomware does that minutes before it encrypts.
runbook: >-
  Isolate the host at once, and disable the account that ran the command. Look for the same command
  and the same parent process on other hosts, and check that your backup servers are out of that
  account's reach.
author: GuardianX
logsource: { product: windows, category: process_creation }
detection:
  selection:
    CommandLine|contains:
      - vssadmin* delete shadows
      - wmic* shadowcopy delete
      - wbadmin* delete catalog
      - wbadmin* delete systemstatebackup
      - bcdedit* recoveryenabled no
  condition: selection
falsepositives:
  - A backup product that tidies up after itself.
level: critical
tags: [windows, attack.impact, attack.t1490]
tests:
  - name: vssadmin deletes
    fires: true
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Windows\\System32\\vssadmin.exe","CommandLine":"vssadmin.exe delete shadows /all /quiet","ParentImage":"C:\\Windows\\explorer.exe"}}}'
  - name: vssadmin lists
    fires: false
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Windows\\System32\\vssadmin.exe","CommandLine":"vssadmin.exe list shadows","ParentImage":"C:\\Windows\\explorer.exe"}}}'
