id: web-secret-file-served
name: Secret file served
description: >-
  The server answered with success to a request for an environment file, a Git folder or a cloud
  key.
runbook: >-
  Fetch the address yourself. If the file comes back, remove it, and change every key and password
  in it: bots use them within minutes.
falsePositives:
  - A site that answers every address with its front page.
severity: high
logsource: { category: webserver }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      http.response.status_code:(200 OR 206)
      url.path:(*/.env OR */.git/config OR */.git/HEAD OR */.aws/credentials OR */wp-config.php.*)
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [url.path]
tags: [web, attack.credential-access, attack.t1552.001]
tests:
  - name: .env is served
    fires: true
    logs:
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /.env HTTP/1.1" 200 512 "-" "Mozilla/5.0"'
  - name: it is not there
    fires: false
    logs:
      - '192.0.2.1 - - [14/Mar/2026:09:00:00 +0000] "GET /.env HTTP/1.1" 404 512 "-" "Mozilla/5.0"'
