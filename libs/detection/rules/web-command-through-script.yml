id: web-command-through-script
name: Command sent to a web script
description: >-
  A script was given a shell command as a parameter, and answered with success. That is how a web
  shell is used.
runbook: >-
  Look at the script on the server. If it is not yours, keep a copy, take the site off the network,
  and search the access log for its first request: the upload is just before it.
falsePositives:
  - A site that answers every address with its front page.
severity: critical
logsource: { category: webserver }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      http.response.status_code:(200 OR 206) url.path:(*.php OR *.jsp OR *.aspx OR *.ashx)
  - fieldName: url.query
    operation: regex
    value: '(^|&)(cmd|exec|command|c)=(whoami|id|uname|cat|wget|curl|powershell|ipconfig|net)(\+|%20|&|$)'
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [url.path]
tags: [web, attack.persistence, attack.t1505.003]
tests:
  - name: whoami
    fires: true
    logs:
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /uploads/a.php?cmd=whoami HTTP/1.1" 200 512 "-" "Mozilla/5.0"'
  - name: a parameter of the same name
    fires: false
    logs:
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /cart.php?cmd=identify HTTP/1.1" 200 512 "-" "Mozilla/5.0"'
