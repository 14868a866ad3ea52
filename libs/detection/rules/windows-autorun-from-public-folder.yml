title: Autorun entry in a temporary folder
id: 5349af61-b7a5-5f42-a1f9-7272d51a9532
name: windows-autorun-from-public-folder
description: >-
  A Run key now starts something from a temporary or public folder, or starts a script host, at
  every logon.
runbook: >-
  Look up the hash of the file that it names, and the process that set the key. If neither is known,
  remove both and review the host.
author: GuardianX
logsource: { product: windows, category: registry_set }
detection:
  key:
    TargetObject|contains: '\CurrentVersion\Run\'
  target:
    Details|contains: ['\Temp\', '\Users\Public\', powershell, mshta, wscript]
  condition: key and target
falsepositives:
  - An installer that finishes after a restart.
level: medium
tags: [windows, attack.persistence, attack.t1547.001]
tests:
  - name: from the public folder
    fires: true
    logs:
      - '{"winlog":{"event_id":13,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"EventType":"SetValue","TargetObject":"HKLM\\Software\\Microsoft\\Windows\\CurrentVersion\\Run\\Update","Details":"C:\\Users\\Public\\u.exe"}}}'
  - name: from Program Files
    fires: false
    logs:
      - '{"winlog":{"event_id":13,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"EventType":"SetValue","TargetObject":"HKLM\\Software\\Microsoft\\Windows\\CurrentVersion\\Run\\Update","Details":"C:\\Program Files\\Chat\\chat.exe"}}}'
