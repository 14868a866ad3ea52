title: Service installed that runs a shell
id: e0d0e3df-3c17-5bc5-9399-de8f0e659c5c
name: windows-service-runs-shell
description: >-
  A new service starts a shell, or a program in a folder that anyone can write to. Tools for moving
  between hosts install such services.
runbook: >-
  Find the network logon to this host just before: its account and address are the intruder's.
  Delete the service, and search for its name on other hosts.
author: GuardianX
logsource: { product: windows, service: system }
detection:
  selection:
    EventID: 7045
    ImagePath|contains:
      ['%COMSPEC%', 'cmd.exe /', 'cmd /', powershell, '\Users\Public\', '\Windows\Temp\']
  condition: selection
falsepositives:
  - Remote administration tools.
level: high
tags: [windows, attack.persistence, attack.lateral-movement, attack.t1543.003, attack.t1021.002]
tests:
  - name: a shell
    fires: true
    logs:
      - '{"winlog":{"event_id":7045,"channel":"System","computer_name":"desk-7","event_data":{"ServiceName":"xkqz","ImagePath":"%COMSPEC% /Q /c whoami"}}}'
  - name: an installed program
    fires: false
    logs:
      - '{"winlog":{"event_id":7045,"channel":"System","computer_name":"desk-7","event_data":{"ServiceName":"Backup","ImagePath":"C:\\Program Files\\Backup\\agent.exe"}}}'
