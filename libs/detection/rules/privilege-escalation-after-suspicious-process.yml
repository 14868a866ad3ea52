id: privilege-escalation-after-suspicious-process
name: Privilege escalation after suspicious process
description: >-
  A host ran a program from a temporary folder, a download piped to a shell, a reverse shell or a
  known attack tool, and someone gained administrator rights on it within ten minutes.
runbook: >-
  Isolate the host unless its owner can explain both.
severity: critical
timeWindowSeconds: 600
requiredPatterns:
  # These patterns run only on the few events that have a command line.
  - fieldName: process.command_line
    operation: regex
    value: '^(\S*/)?((ba|da|z)?sh |python3? |perl )?/(tmp|var/tmp|dev/shm)/'
    or:
      - fieldName: process.command_line
        operation: regex
        value: '\b(curl|wget) .*\| *(sudo )?(ba|da|z)?sh\b|/dev/tcp/|\b(nc|ncat|netcat) (.* )?-[ec] '
      - fieldName: process.command_line
        operation: regex
        value: 'mimikatz|sekurlsa::|(lin|win)peas|\b(powershell|pwsh)\b.* -(e|ec|enc|encodedcommand) '
      - { fieldName: process.executable, operation: regex, value: '^/(tmp|var/tmp|dev/shm)/' }
      - fieldName: process.executable
        operation: regex
        value: '\\(Temp|Users\\Public)\\'
        and: [{ fieldName: event.action, operation: equals, value: process_created }]
  - fieldName: user.effective.name
    operation: equals
    value: root
    and: [{ fieldName: event.outcome, operation: equals, value: success }]
    or:
      - fieldName: event.action
        operation: equals
        value: group_member_added
        and: [{ fieldName: group.name, operation: regex, value: '^(sudo|wheel|root)$|admin' }]
      # Windows translates the names of its administrators' groups, but not their SIDs.
      - fieldName: event.action
        operation: equals
        value: group_member_added
        and: [{ fieldName: group.id, operation: regex, value: '^S-1-5-(32-544|21-.*-51[289])$' }]
detectionLogic: { operator: SEQUENCE }
groupBy: [host.name]
tags: [endpoint, attack.execution, attack.privilege-escalation, attack.t1059, attack.t1548]
tests:
  - name: a program in /tmp, then root
    fires: true
    logs:
      - '{"@timestamp":"2026-03-14T08:59:00Z","host":{"name":"elm"},"process":{"command_line":"/tmp/x"}}'
      - '2026-03-14T09:00:00Z elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/bin/sh'
  - name: a file in /tmp is read
    fires: false
    logs:
      - '{"@timestamp":"2026-03-14T08:59:00Z","host":{"name":"elm"},"process":{"command_line":"cat /tmp/x"}}'
      - '2026-03-14T09:00:00Z elm sudo: mira : TTY=pts/0 ; PWD=/ ; USER=root ; COMMAND=/bin/sh'
