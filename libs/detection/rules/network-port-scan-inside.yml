id: network-port-scan-inside
name: Port scan from inside
description: >-
  An inside address was refused on 15 or more ports of one host within five minutes. Scans from the
  internet never stop, and are left out.
runbook: >-
  Find the host at the source address and the process that is scanning. Then search for the
  connections from it that were allowed, since those are what it found.
falsePositives:
  - Your own vulnerability scanner.
severity: medium
logsource: { category: firewall }
timeWindowSeconds: 300
quietPeriodSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.type:denied source.ip:(10.0.0.0/8 OR 172.16.0.0/12 OR 192.168.0.0/16 OR fc00::/7)
detectionLogic: { operator: FREQUENCY, threshold: 15, distinct: destination.port }
groupBy: [source.ip, destination.ip]
tags: [network, attack.discovery, attack.t1046]
tests:
  - name: fifteen ports
    fires: true
    logs:
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=21'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=22'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=23'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=25'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=80'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=110'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=135'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=139'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=443'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=1433'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=3306'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=3389'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=5432'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=5900'
  - name: one port that is retried
    fires: false
    logs:
      - &log1 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=443'
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
      - *log1
