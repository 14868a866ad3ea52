id: linux-sudo-refused
name: Sudo refused to a user without rights
description: >-
  A user who is not allowed to use sudo tried to. Intruders do so early, to learn what a stolen
  account can do.
runbook: >-
  Read the command that was tried, and ask the user. If it was not them, or the account belongs to a
  service, find the session's address and end it.
falsePositives:
  - A new colleague who does not have their rights yet.
severity: medium
logsource: { product: linux }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.action:sudo event.reason:(*NOT\ in\ sudoers* OR *NOT\ authorized*)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [host.name, user.name]
tags: [linux, attack.privilege-escalation, attack.t1548.003]
tests:
  - name: not in sudoers
    fires: true
    logs:
      - 'Mar 14 09:00:00 elm sudo: mira : user NOT in sudoers ; TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/bin/sh'
  - name: a mistyped password
    fires: false
    logs:
      - 'Mar 14 09:00:00 elm sudo: mira : 1 incorrect password attempt ; TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/bin/sh'
  - name: an allowed command
    fires: false
    logs:
      - 'Mar 14 09:00:00 elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/bin/ls'
