id: linux-sign-in-log-erased
name: Sign-in log erased
description: >-
  A command deleted or emptied one of the files that record who signed in.
runbook: >-
  The copy here is intact: search this host's sign-ins of the hours before, since those are what
  someone wanted gone. Then review everything that the same account ran.
falsePositives:
  - An administrator who frees a full disk.
severity: high
logsource: { product: linux }
timeWindowSeconds: 3600
requiredPatterns:
  - fieldName: process.command_line
    operation: regex
    value: '(\b(rm|shred|truncate|unlink) .*|> ?)/var/log/(auth\.log|secure|[wb]tmp|lastlog|audit/audit\.log)(\s|$)'
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [host.name]
tags: [linux, attack.defense-impairment, attack.t1685.006]
tests:
  - name: auth.log is emptied
    fires: true
    logs:
      - 'Mar 14 09:00:00 elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/usr/bin/truncate -s 0 /var/log/auth.log'
  - name: a rotated copy is deleted
    fires: false
    logs:
      - 'Mar 14 09:00:00 elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/usr/bin/rm /var/log/auth.log.4.gz'
  - name: it is read
    fires: false
    logs:
      - 'Mar 14 09:00:00 elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/usr/bin/tail /var/log/auth.log'
