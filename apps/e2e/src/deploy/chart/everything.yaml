# Every feature of the chart, with servers outside it.
image: { repository: team/guardianx, tag: '1', pullSecrets: [pull] }
secret: { existingSecret: own, key: secret }
settings: { GUARDIANX_RETENTION_DAYS: 365, GUARDIANX_TRUSTED_PROXIES: 10.0.0.0/8 }
secretSettings: { GUARDIANX_SMS_AUTHORIZATION: 'Basic a: "b"' }
existingSecrets: [sign-on]
namespace: soc
kafka:
  brokers: ['kafka-1.example.com:9093', 'kafka-2.example.com:9093']
  partitions: 12
  replicationFactor: 2
  tls: { enabled: true, caSecret: kafka-ca, clientSecret: kafka-client }
  sasl: { mechanism: scram-sha-512, existingSecret: kafka-user }
mongodb: { existingSecret: own, key: uri, tlsSecret: mongodb-ca }
defaults:
  replicas: 2
  podLabels: { team: soc }
  podAnnotations: { example.com/owner: soc }
  nodeSelector: { kubernetes.io/os: linux }
  tolerations: [{ key: soc, operator: Exists }]
  priorityClassName: high
workloads:
  store:
    resources: { limits: { memory: 1.5Gi } }
    env: { GUARDIANX_LOG_LEVEL: debug }
    volumes: [{ name: geo, persistentVolumeClaim: { claimName: geo } }]
    volumeMounts: [{ name: geo, mountPath: /geo }]
autoscaling: { enabled: true }
ingress: { enabled: true, className: edge, host: guardianx.example.com }
syslog:
  type: LoadBalancer
  port: 514
  loadBalancerSourceRanges: [10.0.0.0/8]
  extraPorts:
    - { port: 6514, protocols: [TCP] }
    - { port: 12000, protocols: [TCP, UDP] }
networkPolicy:
  gatewayFrom: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: edge } } }]
  syslogFrom: [{ ipBlock: { cidr: 10.0.0.0/8 } }]
  egress: [{ to: [{ ipBlock: { cidr: 10.1.0.0/16 } }] }]
monitoring:
  podMonitor: { enabled: true, labels: { release: prometheus } }
  prometheusRule: { enabled: true }
  grafanaDashboard: { enabled: true }
serviceAccount: { annotations: { example.com/role: reader } }
