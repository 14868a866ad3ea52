id: network-dns-tunnel
name: Data carried in DNS names
description: >-
  One host looked up ten or more different names with a very long part within five minutes. A tunnel
  packs its data into such names.
runbook: >-
  Look up who owns the domain, and block it at the resolver. If the address is itself a resolver,
  its own log names the client. Find the process that asks.
falsePositives:
  - Antivirus products that look up hashes through DNS.
severity: medium
logsource: { category: dns }
timeWindowSeconds: 300
quietPeriodSeconds: 3600
requiredPatterns:
  - fieldName: dns.question.name
    operation: regex
    value: '[a-z0-9_-]{50}'
detectionLogic: { operator: FREQUENCY, threshold: 10, distinct: dns.question.name }
groupBy: [source.ip]
tags: [network, attack.command-and-control, attack.t1071.004]
tests:
  - name: ten long names
    fires: true
    logs:
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"5feceb66ffc86f38d952786c6d696c79c2dbc239dd4e91b46729d73a.t.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52dd.t.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"d4735e3a265e16eee03f59718b9b5d03019c07d8b6c51f90da3a666e.t.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e47.t.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"4b227777d4dd1fc61c6f884f48641d02b4d121d3fd328cb08b5531fc.t.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"ef2d127de37b942baad06145e54b0c619a1f22327b2ebbcfbec78f55.t.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"e7f6c011776e8db7cd330b54174fd76f7d0216b612387a5ffcfb81e6.t.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"7902699be42c8a8e46fbbb4501726517e86b22c56a189f7625a6da49.t.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"2c624232cdd221771294dfbb310aca000a0df6ac8b66b696d90ef06f.t.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"19581e27de7ced00ff1ce50b2047e7a567c76b1cbaebabe5ef03f7c3.t.example"}}}'
  - name: ten ordinary names
    fires: false
    logs:
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"ash.cdn.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"birch.cdn.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"cedar.cdn.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"elder.cdn.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"fir.cdn.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"hazel.cdn.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"larch.cdn.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"maple.cdn.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"pine.cdn.example"}}}'
      - '{"source":{"ip":"10.0.0.5"},"dns":{"question":{"name":"rowan.cdn.example"}}}'
