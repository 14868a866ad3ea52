id: network-smb-to-internet
name: SMB connection to the internet
description: >-
  The firewall let an inside host reach a file share outside. Windows answers such a share with the
  user's password hash, and a link in a document is enough to cause it.
runbook: >-
  Block port 445 outbound. Find the message or the file that the user opened at that time, and
  change their password.
falsePositives:
  - Cloud file shares, and public addresses that you use inside.
severity: high
logsource: { category: firewall }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.type:allowed destination.port:445 source.ip:(10.0.0.0/8 OR 172.16.0.0/12 OR 192.168.0.0/16 OR fc00::/7)
      -destination.ip:(10.0.0.0/8 OR 172.16.0.0/12 OR 192.168.0.0/16 OR fc00::/7 OR 100.64.0.0/10)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [source.ip]
tags: [network, attack.credential-access, attack.t1187]
tests:
  - name: to a public address
    fires: true
    logs:
      - 'CEF:0|Example|Firewall|1|100|traffic|3|act=allow src=10.0.0.5 dst=198.51.100.7 dpt=445 proto=TCP'
  - name: to a file server
    fires: false
    logs:
      - 'CEF:0|Example|Firewall|1|100|traffic|3|act=allow src=10.0.0.5 dst=10.0.1.1 dpt=445 proto=TCP'
  - name: it is blocked
    fires: false
    logs:
      - 'CEF:0|Example|Firewall|1|100|traffic|3|act=deny src=10.0.0.5 dst=198.51.100.7 dpt=445 proto=TCP'
