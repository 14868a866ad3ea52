const sigma = `title: Download Piped to a Shell
description: A script was fetched and run in one step, so nobody read it first.
logsource:
  product: linux
  category: process_creation
detection:
  download:
    CommandLine|contains: ['curl ', 'wget ']
  shell:
    CommandLine|contains: ['| sh', '| bash']
  condition: download and shell
falsepositives:
  - Installers that are published in this way
level: medium
tags: [attack.execution, attack.t1059.004]
runbook: Find out who ran it, and what the address serves.
`;

const correlation = `title: Sign-in Failed
name: sign_in_failed
logsource: {}
detection:
  failure:
    event.outcome: failure
  condition: failure
level: low
---
title: One Address Tries Many Accounts
correlation:
  type: value_count
  rules: [sign_in_failed]
  group-by: [source.ip]
  timespan: 10m
  condition:
    field: user.name
    gte: 10
level: high
tags: [attack.credential-access, attack.t1110.003]
`;

const native = `name: Backup Failed Twice
description: Two backups failed on one host within a day.
severity: medium
timeWindowSeconds: 86400
requiredPatterns:
  - { fieldName: message, operation: contains, value: backup failed }
detectionLogic: { operator: FREQUENCY, threshold: 2 }
groupBy: [host.name]
runbook: Check the disk, and that nobody has stopped the backups on purpose.
tests:
  - name: two failures
    fires: true
    logs:
      - '<11>1 2026-03-14T01:00:00Z db1 backup - - - backup failed'
      - '<11>1 2026-03-14T13:00:00Z db1 backup - - - backup failed'
  - name: one failure
    fires: false
    logs:
      - '<11>1 2026-03-14T01:00:00Z db1 backup - - - backup failed'
`;

/** What a new file can start from, by name. */
export const templates = {
  'Sigma rule': sigma,
  'Sigma correlation': correlation,
  'Native rule with tests': native,
};
