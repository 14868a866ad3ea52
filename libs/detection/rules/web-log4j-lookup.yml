id: web-log4j-lookup
name: Log4j lookup in a request
description: >-
  A request carries a JNDI lookup, which makes an unpatched Log4j fetch and run code.
runbook: >-
  Search the firewall and DNS logs for the host that the lookup names. A connection from one of your
  servers means that it worked: isolate that server.
falsePositives:
  - Scanners send this to every site. It matters where Java runs behind.
severity: medium
logsource: { category: webserver }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      rawLog:(*jndi\:* OR *jndi%3a*)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [source.ip]
tags: [web, attack.initial-access, attack.t1190]
tests:
  - name: in the user agent
    fires: true
    logs:
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET / HTTP/1.1" 200 512 "-" "${jndi:ldap://192.0.2.9/a}"'
  - name: a page about it
    fires: false
    logs:
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /docs/jndi-tutorial HTTP/1.1" 200 512 "-" "Mozilla/5.0"'
