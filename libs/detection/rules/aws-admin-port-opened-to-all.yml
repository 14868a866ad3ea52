id: aws-admin-port-opened-to-all
name: AWS security group opened to the internet
description: >-
  A security group now lets every address reach SSH, remote desktop or a database.
runbook: >-
  Narrow the rule to the addresses that need it. Scanners find such a port within minutes, so read
  the sign-in logs of the group's instances.
falsePositives:
  - A bastion host, or one call that opens several ports to different networks.
severity: medium
logsource: { product: aws, service: cloudtrail }
timeWindowSeconds: 3600
requiredPatterns:
  - operation: search
    value: >-
      event.outcome:success eventName:AuthorizeSecurityGroupIngress
      (requestParameters.ipPermissions.items.ipRanges.items.cidrIp:"0.0.0.0/0" OR
      requestParameters.ipPermissions.items.ipv6Ranges.items.cidrIpv6:"::/0")
      (requestParameters.ipPermissions.items.ipProtocol:"-1" OR
      requestParameters.ipPermissions.items.fromPort:(0 OR 22 OR 1433 OR 3306 OR 3389 OR 5432 OR 6379))
detectionLogic: { operator: FREQUENCY, threshold: 1 }
groupBy: [cloud.account.id, user.name]
tags: [aws, attack.defense-impairment, attack.t1686.001]
tests:
  - name: SSH for everyone
    fires: true
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"ec2.amazonaws.com","eventName":"AuthorizeSecurityGroupIngress","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"requestParameters":{"ipPermissions":{"items":[{"fromPort":22,"toPort":22,"ipRanges":{"items":[{"cidrIp":"0.0.0.0/0"}]}}]}}}'
  - name: SSH for one network
    fires: false
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"ec2.amazonaws.com","eventName":"AuthorizeSecurityGroupIngress","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"requestParameters":{"ipPermissions":{"items":[{"fromPort":22,"toPort":22,"ipRanges":{"items":[{"cidrIp":"10.0.0.0/8"}]}}]}}}'
  - name: HTTPS for everyone
    fires: false
    logs:
      - '{"eventVersion":"1.08","eventTime":"2026-03-14T09:00:00Z","eventSource":"ec2.amazonaws.com","eventName":"AuthorizeSecurityGroupIngress","recipientAccountId":"111122223333","userIdentity":{"type":"IAMUser","userName":"mira"},"requestParameters":{"ipPermissions":{"items":[{"fromPort":443,"toPort":443,"ipRanges":{"items":[{"cidrIp":"0.0.0.0/0"}]}}]}}}'
