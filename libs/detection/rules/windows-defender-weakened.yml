title: Defender switched off or given an exclusion
id: db7b2b83-f3b3-514f-bc36-d1f89d61921d
name: windows-defender-weakened
description: >-
  A command turned off a protection of Microsoft Defender, or told it to ignore a folder or a
  process.
runbook: >-
  Undo the change, and scan the excluded folder: what was put there next is the payload. Find what
  started the command.
author: GuardianX
logsource: { product: windows, category: process_creation }
detection:
  preference:
    CommandLine|contains: [Set-MpPreference, Add-MpPreference]
  weakens:
    CommandLine|re|i: '-Exclusion(Path|Process|Extension)|-Disable\w+[ :]+(\$true|1)\b'
  condition: preference and weakens
falsepositives:
  - A developer who excludes a build folder.
level: high
tags: [windows, attack.defense-impairment, attack.t1685]
tests:
  - name: monitoring is switched off
    fires: true
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Windows\\System32\\powershell.exe","CommandLine":"powershell Set-MpPreference -DisableRealtimeMonitoring $true","ParentImage":"C:\\Windows\\explorer.exe"}}}'
  - name: it is switched on
    fires: false
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Windows\\System32\\powershell.exe","CommandLine":"powershell Set-MpPreference -DisableRealtimeMonitoring $false","ParentImage":"C:\\Windows\\explorer.exe"}}}'
