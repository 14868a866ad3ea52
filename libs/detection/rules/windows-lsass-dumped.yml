title: Memory of LSASS dumped
id: 4b533f4d-2de4-5322-9743-33246f10288f
name: windows-lsass-dumped
description: >-
  A command wrote out the memory of the process that holds the passwords and tickets of everyone who
  is signed in.
runbook: >-
  Isolate the host. Change the password of every account that has signed in to it since its last
  start, administrators first, and watch those accounts for logons from new places.
author: GuardianX
logsource: { product: windows, category: process_creation }
detection:
  comsvcs:
    CommandLine|contains: ['comsvcs*MiniDump', 'comsvcs*#24']
  dumper:
    CommandLine|windash|contains: [' -ma lsass', ' -mp lsass', 'sekurlsa::']
  condition: comsvcs or dumper
falsepositives:
  - A dump that Microsoft's support asked for.
level: critical
tags: [windows, attack.credential-access, attack.t1003.001]
tests:
  - name: through comsvcs.dll
    fires: true
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Windows\\System32\\rundll32.exe","CommandLine":"rundll32 comsvcs.dll, MiniDump 712 C:\\a.bin full","ParentImage":"C:\\Windows\\explorer.exe"}}}'
  - name: with ProcDump
    fires: true
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Tools\\p.exe","CommandLine":"p.exe /ma lsass.exe a.dmp","ParentImage":"C:\\Windows\\explorer.exe"}}}'
  - name: a dump of another process
    fires: false
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Tools\\procdump.exe","CommandLine":"procdump -ma outlook.exe","ParentImage":"C:\\Windows\\explorer.exe"}}}'
