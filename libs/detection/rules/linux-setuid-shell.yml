id: linux-setuid-shell
name: Setuid bit put on a shell
description: >-
  A shell, or a file in a temporary folder, was made to run as its owner. That is a way back to root
  for any local user.
runbook: >-
  Remove the bit, and list the host's other setuid files. Whoever could do this was root already, so
  find how they got there.
falsePositives:
  - Hardly any.
severity: critical
logsource: { product: linux }
timeWindowSeconds: 3600
requiredPatterns:
  - fieldName: process.command_line
    operation: regex
    value: '\bchmod (\w*\+\w*s\w*|0?[46][0-7]{3}) (/(tmp|var/tmp|dev/shm)/|\S*/(ba|da|z)?sh(\s|$))'
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [host.name]
tags: [linux, attack.privilege-escalation, attack.t1548.001]
tests:
  - name: on bash
    fires: true
    logs:
      - 'Mar 14 09:00:00 elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/usr/bin/chmod u+s /bin/bash'
  - name: on a file in /tmp
    fires: true
    logs:
      - 'type=EXECVE msg=audit(1773478800.000:7): argc=3 a0="chmod" a1="4755" a2="/tmp/.x"'
  - name: an ordinary mode
    fires: false
    logs:
      - 'type=EXECVE msg=audit(1773478800.000:7): argc=3 a0="chmod" a1="755" a2="/tmp/build.sh"'
