id: linux-auditing-switched-off
name: Auditing switched off
description: >-
  A command stopped the audit daemon or the system log, removed the audit rules, or made SELinux
  permissive.
runbook: >-
  Start the service again, and assume that the host's logs are incomplete from this moment. Ask
  whoever ran the command. If nobody owns it, isolate the host and rely on network and sign-in logs
  for what followed.
falsePositives:
  - Maintenance, or an administrator who is tracing a fault with SELinux.
severity: high
logsource: { product: linux }
timeWindowSeconds: 3600
requiredPatterns:
  - fieldName: process.command_line
    operation: regex
    value: '\bsystemctl (stop|disable|mask) (--now )?(auditd|rsyslog|systemd-journald)\b|\bservice (auditd|rsyslog) stop|\bauditctl (-D|-e ?0)\b|\bsetenforce (0|permissive)'
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [host.name]
tags: [linux, attack.defense-impairment, attack.t1685.004]
tests:
  - name: auditd is stopped
    fires: true
    logs:
      - 'Mar 14 09:00:00 elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/usr/bin/systemctl stop auditd'
  - name: SELinux is made permissive
    fires: true
    logs:
      - 'type=EXECVE msg=audit(1773478800.000:7): argc=2 a0="setenforce" a1="0"'
  - name: a restart
    fires: false
    logs:
      - 'Mar 14 09:00:00 elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/usr/bin/systemctl restart auditd'
