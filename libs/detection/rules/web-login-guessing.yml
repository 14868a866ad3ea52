id: web-login-guessing
name: Guessing at a web sign-in
description: >-
  One address was refused 20 times by a sign-in page within five minutes.
runbook: >-
  Search for a request from the address that was accepted, and change that account's password. Limit
  the rate of the page.
falsePositives:
  - A client that retries with an old password.
severity: medium
logsource: { category: webserver }
timeWindowSeconds: 300
quietPeriodSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      http.request.method:POST http.response.status_code:(401 OR 403)
      url.path:(*login* OR *signin* OR *sign-in* OR *session* OR *token*)
detectionLogic: { operator: FREQUENCY, threshold: 20 }
groupBy: [source.ip]
tags: [web, attack.credential-access, attack.t1110]
tests:
  - name: twenty refusals
    fires: true
    logs:
      - &log0 '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "POST /login HTTP/1.1" 401 512 "-" "Mozilla/5.0"'
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
      - *log0
  - name: a few typing errors
    fires: false
    logs:
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "POST /login HTTP/1.1" 401 512 "-" "Mozilla/5.0"'
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "POST /login HTTP/1.1" 401 512 "-" "Mozilla/5.0"'
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "POST /login HTTP/1.1" 401 512 "-" "Mozilla/5.0"'
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "POST /login HTTP/1.1" 302 512 "-" "Mozilla/5.0"'
