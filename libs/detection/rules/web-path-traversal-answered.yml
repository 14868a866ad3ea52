id: web-path-traversal-answered
name: Path traversal answered
description: >-
  A request climbed out of the site's folder towards a system file, and the server answered with
  success.
runbook: >-
  Repeat the request yourself to see whether the file really comes back. If it does, mend the
  parameter, and change every secret that the server's account can read.
falsePositives:
  - A site that answers every address with its front page.
severity: high
logsource: { category: webserver }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      http.response.status_code:(200 OR 206)
  - fieldName: url.original
    operation: regex
    value: '((\.|%2e|%252e){2}(/|\\|%2f|%5c|%252f)+){2}.*(passwd|shadow|win\.ini|web\.config|environ|id_rsa)'
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [source.ip]
tags: [web, attack.initial-access, attack.t1190]
tests:
  - name: plain
    fires: true
    logs:
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /get?f=../../../etc/passwd HTTP/1.1" 200 512 "-" "Mozilla/5.0"'
  - name: encoded
    fires: true
    logs:
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /get?f=%2e%2e%2f%2e%2e%2fetc%2fpasswd HTTP/1.1" 200 512 "-" "Mozilla/5.0"'
  - name: refused
    fires: false
    logs:
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /get?f=../../../etc/passwd HTTP/1.1" 404 512 "-" "Mozilla/5.0"'
