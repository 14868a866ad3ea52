# docs/kubernetes.md explains these, and values.schema.json checks them.

# No image is published. Build deploy/Dockerfile, and name it here.
image:
  repository: guardianx
  # The chart's appVersion by default.
  tag: ''
  digest: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

# In front of every object's name. By default it is made from the release's.
fullnameOverride: ''

# GUARDIANX_SECRET, from which every key derives. With no existing Secret the chart makes one, and
# keeps it through upgrades and an uninstall. Tools that only render the chart need an existing one.
secret:
  existingSecret: ''
  key: GUARDIANX_SECRET

# Any variable of docs/configuration.md, for every workload. These win over the chart's own.
# NODE_OPTIONS is added to the chart's.
settings: {}
# The same, kept in a Secret.
secretSettings: {}
# Secrets of your own, whose keys are such variables.
existingSecrets: []

# In front of every topic, consumer group and database.
namespace: guardianx

kafka:
  # host:port. With none, the chart runs one broker, for trials.
  brokers: []
  # For new topics, and the most replicas that a stage can use. It cannot be raised later.
  partitions: 6
  # For new topics. 0 leaves it to the cluster's size.
  replicationFactor: 0
  tls:
    enabled: false
    # A Secret with the authority's certificate, where it is not a public one.
    caSecret: ''
    caKey: ca.crt
    # A Secret with a certificate and its key, where the brokers ask for a client's.
    clientSecret: ''
    certificateKey: tls.crt
    privateKeyKey: tls.key
  sasl:
    # plain, scram-sha-256 or scram-sha-512
    mechanism: ''
    existingSecret: ''
    # Where the Secret holds only the password, as Strimzi's does.
    username: ''
    usernameKey: username
    passwordKey: password
  bundled:
    image: apache/kafka:4.2.2
    storage: 20Gi
    storageClass: ''
    resources:
      requests: { cpu: 200m, memory: 768Mi }
      limits: { memory: 1536Mi }

mongodb:
  # A replica set's URI, here or in a Secret. With neither, the chart runs one node, for trials.
  uri: ''
  existingSecret: ''
  key: MONGODB_URI
  # Mounted at /etc/guardianx/mongodb, for the URI's tlsCAFile and tlsCertificateKeyFile.
  tlsSecret: ''
  bundled:
    image: mongo:7.0
    storage: 20Gi
    storageClass: ''
    resources:
      requests: { cpu: 200m, memory: 768Mi }
      limits: { memory: 2Gi }

# What a workload has unless it says otherwise.
defaults:
  # With autoscaling, the fewest.
  replicas: 1
  maxReplicas: 4
  resources:
    requests: { cpu: 50m, memory: 192Mi }
    limits: { memory: 1Gi }
  # The share of the memory limit that V8's old generation may take.
  heapPercent: 60
  env: {}
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # By default, replicas spread over nodes and zones where they can.
  topologySpreadConstraints: []
  priorityClassName: ''
  volumes: []
  volumeMounts: []

# One Deployment each.
#   serve:    the argument of `guardianx serve`
#   upstream: the others call it by this name, so it has a Service
#   consumes: the stage and topic by whose lag it scales
workloads:
  gateway:
    serve: gateway
  auth:
    serve: auth
    upstream: auth
  audit:
    serve: audit
    upstream: audit
  intake:
    serve: ingestion:intake
    upstream: ingestion
    maxReplicas: 8
    resources:
      requests: { cpu: 200m, memory: 256Mi }
  normalise:
    serve: ingestion:normalise
    consumes: { stage: normalise, topic: raw-logs.v1 }
    maxReplicas: 64
    resources:
      requests: { cpu: 200m, memory: 384Mi }
  store:
    serve: ingestion:store
    consumes: { stage: store, topic: events.v1 }
    maxReplicas: 64
    resources:
      requests: { cpu: 200m, memory: 384Mi }
  search:
    serve: ingestion:search
    upstream: search
    # Each of up to four threads has a heap and caches of its own.
    heapPercent: 25
    resources:
      requests: { cpu: 200m, memory: 512Mi }
      limits: { memory: 4Gi }
  correlation:
    serve: correlation:api
    upstream: correlation
    # An archive of rules is read in a thread.
    heapPercent: 50
    resources:
      limits: { memory: 2Gi }
  match:
    serve: correlation:match
    consumes: { stage: match, topic: events.v1 }
    maxReplicas: 64
    resources:
      requests: { cpu: 200m, memory: 384Mi }
  evaluate:
    serve: correlation:evaluate
    consumes: { stage: evaluate, topic: rule-matches.v1 }
    maxReplicas: 64
    resources:
      requests: { cpu: 100m, memory: 256Mi }
      limits: { memory: 2Gi }
  anomaly:
    serve: anomaly:api
    upstream: anomaly
  measure:
    serve: anomaly:measure
    consumes: { stage: measure, topic: events.v1 }
    maxReplicas: 64
    resources:
      requests: { cpu: 100m, memory: 256Mi }
  score:
    serve: anomaly:score
    resources:
      limits: { memory: 2Gi }
  o365-connector:
    serve: o365-connector
    upstream: o365-connector
  threat-feed:
    serve: threat-feed
    upstream: threat-feed
    resources:
      limits: { memory: 2Gi }
  physical:
    serve: physical
    upstream: physical
  response:
    serve: response
    upstream: response

drain:
  # How long a pod that is told to stop goes on serving, while Services learn that it is going.
  delaySeconds: 5
  # How long it then has to finish.
  seconds: 20

autoscaling:
  enabled: false
  # For each pod. Most of a service's work is on one thread, so it is full at about 1000m.
  cpu: 600m
  keda:
    # Stages scale by lag with KEDA, and by CPU without. `auto` asks the cluster.
    enabled: auto
    # Waiting Kafka records for each replica. A record holds up to 1,000 logs.
    lagThreshold: 200
    # Where KEDA runs, for the bundled broker's network policy.
    namespace: keda

disruptionBudget:
  enabled: true

migration:
  enabled: true

# Stops every service, and runs one idle pod with their settings, for a restore.
maintenance:
  enabled: false

service:
  type: ClusterIP
  port: 80
  annotations: {}

ingress:
  enabled: false
  className: ''
  host: ''
  tls:
    enabled: true
    # FULLNAME-tls by default. Make it yourself, or add cert-manager's annotation below.
    secretName: ''
  # Uploads reach 128 MiB, and a search may take ten minutes. Other controllers ignore these.
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 128m
    nginx.ingress.kubernetes.io/proxy-read-timeout: '660'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '660'

syslog:
  enabled: true
  # Plain syslog has no authentication, so it is not exposed until you say so.
  type: ClusterIP
  port: 5514
  # Some load balancers take only one of them in a Service.
  protocols: [TCP, UDP]
  annotations: {}
  loadBalancerSourceRanges: []
  # The ports of listening sources and alarm panels, such as { port: 6514, protocols: [TCP] }.
  extraPorts: []

# Each `…From` is a list of NetworkPolicy peers.
networkPolicy:
  enabled: true
  # With none, anyone.
  gatewayFrom: []
  syslogFrom: []
  # With none, no one: this port takes no token.
  metricsFrom:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: monitoring }
  # Rules for calls out. With any, only these, DNS and the release's own pods are allowed.
  egress: []

monitoring:
  podMonitor:
    enabled: false
    interval: 30s
    labels: {}
  prometheusRule:
    enabled: false
    labels: {}
  grafanaDashboard:
    enabled: false
    labels: { grafana_dashboard: '1' }

serviceAccount:
  # An existing one. By default the chart makes one, with no rights.
  name: ''
  annotations: {}

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  seccompProfile: { type: RuntimeDefault }

securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
