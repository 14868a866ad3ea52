id: ssh-password-guessing
name: SSH Password Guessing
description: Five or more failed SSH passwords from one address within five minutes.
severity: high
timeWindowSeconds: 300
requiredPatterns:
  - { fieldName: message, operation: contains, value: Failed password for }
detectionLogic: { operator: FREQUENCY, threshold: 5 }
groupBy: [source.ip]
tags: [ssh, attack.t1110.001]
