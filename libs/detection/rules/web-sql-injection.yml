id: web-sql-injection
name: SQL injection attempts
description: >-
  One address sent three or more different requests with SQL in their query within ten minutes.
runbook: >-
  Compare the sizes and statuses of the answers: where they differ from an ordinary request's, the
  parameter may be open. Read the database's log for that time, and block the address.
falsePositives:
  - Your own scanner.
severity: medium
logsource: { category: webserver }
timeWindowSeconds: 600
quietPeriodSeconds: 3600
requiredPatterns:
  - fieldName: url.query
    operation: regex
    value: 'union(\+|%20|/\*\*/)+(all(\+|%20)+)?select|(%27|\x27)(\+|%20)*or(\+|%20)+\S+(=|%3d)|\b(pg_)?sleep(\(|%28)\d|information_schema|waitfor(\+|%20)+delay'
detectionLogic: { operator: FREQUENCY, threshold: 3, distinct: url.query }
groupBy: [source.ip]
tags: [web, attack.initial-access, attack.t1190]
tests:
  - name: three probes
    fires: true
    logs:
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /item?id=1+UNION+SELECT+1,2 HTTP/1.1" 200 512 "-" "Mozilla/5.0"'
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /item?id=1%27%20OR%201=1-- HTTP/1.1" 200 512 "-" "Mozilla/5.0"'
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /item?id=1+AND+SLEEP(5) HTTP/1.1" 200 512 "-" "Mozilla/5.0"'
  - name: searches with the same words
    fires: false
    logs:
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /s?q=credit+union HTTP/1.1" 200 512 "-" "Mozilla/5.0"'
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /s?q=select+a+union HTTP/1.1" 200 512 "-" "Mozilla/5.0"'
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /s?q=sleep+or+rest HTTP/1.1" 200 512 "-" "Mozilla/5.0"'
