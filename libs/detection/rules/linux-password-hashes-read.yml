id: linux-password-hashes-read
name: Password hashes read
description: >-
  A command printed, copied or sent /etc/shadow, from which passwords can be cracked at leisure.
runbook: >-
  Ask whoever ran it where the copy went. If there is no good answer, change the passwords of the
  host's local accounts, and of any other host that shares them.
falsePositives:
  - A backup or a compliance scan that names the file.
severity: high
logsource: { product: linux }
timeWindowSeconds: 3600
quietPeriodSeconds: 300
requiredPatterns:
  - fieldName: process.command_line
    operation: regex
    value: '(^|[/ ])(cat|cp|scp|tar|base64|curl|less|head|tail|unshadow) (.*[ @])?/etc/shadow-?(\s|$)'
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [host.name]
tags: [linux, attack.credential-access, attack.t1003.008]
tests:
  - name: it is copied
    fires: true
    logs:
      - 'Mar 14 09:00:00 elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/usr/bin/cp /etc/shadow /tmp/s'
  - name: its permissions are listed
    fires: false
    logs:
      - 'Mar 14 09:00:00 elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/usr/bin/ls -l /etc/shadow'
