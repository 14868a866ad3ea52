title: Web server started a shell
id: cd46545a-af4c-531b-8b3a-c47aa6a5a92f
name: windows-web-server-starts-shell
description: >-
  The worker process of IIS, Apache, nginx or Tomcat started a shell, which is how a web shell runs
  commands.
runbook: >-
  Match the time with the server's access log to find the page and the address. Keep a copy of the
  page, take the site off the network, and change the secrets that its account can read.
author: GuardianX
logsource: { product: windows, category: process_creation }
detection:
  server:
    ParentImage|endswith: ['\w3wp.exe', '\httpd.exe', '\nginx.exe', '\php-cgi.exe', '\tomcat?.exe']
  shell:
    Image|endswith: ['\cmd.exe', '\powershell.exe', '\pwsh.exe']
  condition: server and shell
falsepositives:
  - An application that runs batch files.
level: critical
tags: [windows, attack.persistence, attack.t1505.003]
tests:
  - name: IIS starts cmd
    fires: true
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Windows\\System32\\cmd.exe","CommandLine":"cmd /c whoami","ParentImage":"C:\\Windows\\System32\\inetsrv\\w3wp.exe"}}}'
  - name: IIS compiles a page
    fires: false
    logs:
      - '{"winlog":{"event_id":1,"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"desk-7","event_data":{"Image":"C:\\Windows\\Microsoft.NET\\csc.exe","CommandLine":"csc /noconfig","ParentImage":"C:\\Windows\\System32\\inetsrv\\w3wp.exe"}}}'
