id: network-admin-port-sweep
name: One host tried the admin ports of many
description: >-
  An inside address connected to SSH, SMB, remote desktop or WinRM on 15 or more hosts within five
  minutes, as a worm or an intruder on the move does.
runbook: >-
  Isolate the source unless it is a management server. Search the logons of the hosts that it
  reached, to see which account it used and where that worked.
falsePositives:
  - Patch management and inventory servers.
severity: high
logsource: { category: firewall }
timeWindowSeconds: 300
quietPeriodSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      destination.port:(22 OR 445 OR 3389 OR 5985 OR 5986)
      source.ip:(10.0.0.0/8 OR 172.16.0.0/12 OR 192.168.0.0/16 OR fc00::/7)
detectionLogic: { operator: FREQUENCY, threshold: 15, distinct: destination.ip }
groupBy: [source.ip]
tags: [network, attack.lateral-movement, attack.discovery, attack.t1021, attack.t1018]
tests:
  - name: fifteen hosts
    fires: true
    logs:
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.1 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.2 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.3 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.4 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.5 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.6 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.7 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.8 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.9 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.10 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.11 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.12 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.13 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.14 PROTO=TCP SPT=50000 DPT=445'
      - 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.15 PROTO=TCP SPT=50000 DPT=445'
  - name: one file server
    fires: false
    logs:
      - &log1 'Mar 14 09:00:00 elm kernel: [UFW BLOCK] IN=eth0 OUT= SRC=10.0.0.5 DST=10.0.1.1 PROTO=TCP SPT=50000 DPT=445'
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
