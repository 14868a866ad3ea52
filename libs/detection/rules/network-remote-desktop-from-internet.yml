id: network-remote-desktop-from-internet
name: Remote desktop reached from the internet
description: >-
  The firewall let an outside address connect to remote desktop or VNC.
runbook: >-
  Close the port, or put it behind the VPN. Search the host's logons for that address and for
  guessing before it.
falsePositives:
  - A supplier's approved access.
severity: high
logsource: { category: firewall }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.type:allowed destination.port:(3389 OR 5900) source.ip:*
      -source.ip:(10.0.0.0/8 OR 172.16.0.0/12 OR 192.168.0.0/16 OR fc00::/7 OR 100.64.0.0/10)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [destination.ip]
tags: [network, attack.initial-access, attack.t1133]
tests:
  - name: from outside
    fires: true
    logs:
      - 'CEF:0|Example|Firewall|1|100|traffic|3|act=allow src=198.51.100.7 dst=10.0.1.9 dpt=3389 proto=TCP'
  - name: from inside
    fires: false
    logs:
      - 'CEF:0|Example|Firewall|1|100|traffic|3|act=allow src=10.0.0.5 dst=10.0.1.9 dpt=3389 proto=TCP'
