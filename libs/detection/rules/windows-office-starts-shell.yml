title: Office program started a shell
id: 1b2afaf7-251d-56e1-b1eb-0fc806b67ecf
name: windows-office-starts-shell
description: >-
  Word, Excel, PowerPoint or OneNote started a script host or a shell, as a malicious document does.
runbook: >-
  Get the document from the parent's command line, and find who else received it. Read what the
  child ran and connected to. If it fetched anything, isolate the host.
author: GuardianX
logsource: { product: windows, category: process_creation }
detection:
  office:
    ParentImage|endswith: ['\winword.exe', '\excel.exe', '\powerpnt.exe', '\onenote.exe']
  shell:
    Image|endswith:
      ['\cmd.exe', '\powershell.exe', '\pwsh.exe', '\wscript.exe', '\cscript.exe', '\mshta.exe']
  condition: office and shell
falsepositives:
  - An add-in or an in-house macro.
level: high
tags: [windows, attack.execution, attack.t1204.002]
tests:
  - name: from Sysmon
    fires: true
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Windows\\System32\\cmd.exe","CommandLine":"cmd /c a.bat","ParentImage":"C:\\Office\\WINWORD.EXE"}}}'
  - name: from the Security log
    fires: true
    logs:
      - '{"winlog":{"event_id":4688,"channel":"Security","computer_name":"desk-7","event_data":{"NewProcessName":"C:\\Windows\\System32\\mshta.exe","ParentProcessName":"C:\\Office\\EXCEL.EXE"}}}'
  - name: printing
    fires: false
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Windows\\splwow64.exe","CommandLine":"splwow64 8192","ParentImage":"C:\\Office\\WINWORD.EXE"}}}'
