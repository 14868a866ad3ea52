id: privilege-escalation-after-suspicious-process
name: Privilege escalation after suspicious process
description: >-
  A host ran a program from a temporary folder, a download piped to a shell, a reverse shell or a
  known attack tool, and someone gained administrator rights on it within ten minutes. Isolate the
  host unless its owner can explain both.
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
