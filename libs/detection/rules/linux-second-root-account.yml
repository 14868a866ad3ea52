id: linux-second-root-account
name: Second root account created
description: >-
  An account was created with user id 0, which makes it root under another name.
runbook: >-
  Find the session that ran useradd in the sudo and SSH lines just before. Unless its owner can show
  a reason, lock the account, treat the host as taken and look for other ways back in, such as new
  keys and cron jobs.
falsePositives:
  - A recovery account that a build script adds.
severity: critical
logsource: { product: linux }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.action:user_created message:*UID=0,* -user.name:root
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [host.name, user.name]
tags: [linux, attack.persistence, attack.t1136.001]
tests:
  - name: user id 0
    fires: true
    logs:
      - 'Mar 14 09:00:00 elm useradd[1]: new user: name=toor, UID=0, GID=0, home=/root, shell=/bin/bash'
  - name: an ordinary account in the root group
    fires: false
    logs:
      - 'Mar 14 09:00:00 elm useradd[1]: new user: name=tovi, UID=1000, GID=0, home=/home/tovi, shell=/bin/bash'
