id: linux-ssh-key-planted
name: SSH key added by a command
description: >-
  A command wrote to an authorized_keys file. A key there outlives every change of password.
runbook: >-
  Compare the file's keys with those that the account's owner knows, and remove the others. Search
  for sign-ins by public key to this host since the alert.
falsePositives:
  - ssh-copy-id, and configuration management.
severity: medium
logsource: { product: linux }
timeWindowSeconds: 3600
requiredPatterns:
  - fieldName: process.command_line
    operation: regex
    value: '(>|\btee( -a)? |\b(cp|mv) \S+ ) ?\S*\.ssh/authorized_keys2?\b'
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [host.name]
tags: [linux, attack.persistence, attack.t1098.004]
tests:
  - name: a key is appended
    fires: true
    logs:
      - 'type=EXECVE msg=audit(1773478800.000:7): argc=3 a0="sh" a1="-c" a2=6563686F207373682D656432353531392041414141203E3E202F726F6F742F2E7373682F617574686F72697A65645F6B657973'
  - name: the file is read
    fires: false
    logs:
      - 'type=EXECVE msg=audit(1773478800.000:7): argc=2 a0="cat" a1="/root/.ssh/authorized_keys"'
