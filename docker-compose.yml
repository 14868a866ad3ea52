# GuardianX on one machine. docs/compose.md has the rest.
#
#   echo "GUARDIANX_SECRET=$(openssl rand -base64 32)" >> .env
#   docker compose up --build --wait
#   docker compose logs auth      # the link that makes the first administrator
name: guardianx

x-container: &container
  image: guardianx:local
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  logging: &logging
    driver: local
  # Any other setting of docs/configuration.md can go in this file.
  env_file:
    - path: .env
      required: false
  environment:
    GUARDIANX_SECRET: '${GUARDIANX_SECRET:?make one with: echo "GUARDIANX_SECRET=$$(openssl rand -base64 32)" >> .env}'
    KAFKA_BROKERS: kafka:9092
    MONGODB_URI: mongodb://mongodb:27017/?directConnection=true
    GUARDIANX_PUBLIC_URL: ${GUARDIANX_PUBLIC_URL:-http://127.0.0.1:${DASHBOARD_PORT:-8080}}
    GUARDIANX_SMTP_URL: ${GUARDIANX_SMTP_URL:-smtp://mail:1025?requireTLS=false}
    GUARDIANX_MAIL_FROM: ${GUARDIANX_MAIL_FROM:-GuardianX <guardianx@example.com>}
    GUARDIANX_AUTH_URL: http://auth:8081
    GUARDIANX_INGESTION_URL: http://ingestion:8082
    GUARDIANX_CORRELATION_URL: http://correlation:8083
    GUARDIANX_AUDIT_URL: http://audit:8084
    GUARDIANX_O365_CONNECTOR_URL: http://o365-connector:8085
    GUARDIANX_THREAT_FEED_URL: http://threat-feed:8086
    GUARDIANX_ANOMALY_URL: http://anomaly:8087
    GUARDIANX_PHYSICAL_URL: http://physical:8088
    GUARDIANX_RESPONSE_URL: http://response:8089

x-service: &service
  <<: *container
  restart: unless-stopped
  # Longer than a service takes to drain.
  stop_grace_period: 15s
  depends_on:
    migrate: { condition: service_completed_successfully }

x-health: &health
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 3m

# The image has no curl.
x-probe: &probe >-
  fetch('http://127.0.0.1:' + process.argv[1] + '/api/health/serving')
  .then(({ ok }) => process.exit(ok ? 0 : 1))

services:
  gateway:
    <<: *service
    command: [serve, gateway]
    healthcheck: { <<: *health, test: [CMD, node, -e, *probe, '8080'] }
    ports:
      - ${DASHBOARD_ADDRESS:-127.0.0.1}:${DASHBOARD_PORT:-8080}:8080

  auth:
    <<: *service
    command: [serve, auth]
    healthcheck: { <<: *health, test: [CMD, node, -e, *probe, '8081'] }

  audit:
    <<: *service
    command: [serve, audit]
    healthcheck: { <<: *health, test: [CMD, node, -e, *probe, '8084'] }

  ingestion:
    <<: *service
    command: [serve, 'ingestion:intake,search']
    healthcheck: { <<: *health, test: [CMD, node, -e, *probe, '8082'] }
    ports:
      - ${SYSLOG_ADDRESS:-127.0.0.1}:${SYSLOG_PORT:-5514}:5514/tcp
      - ${SYSLOG_ADDRESS:-127.0.0.1}:${SYSLOG_PORT:-5514}:5514/udp

  storage:
    <<: *service
    command: [serve, 'ingestion:normalise,store']
    healthcheck: { <<: *health, test: [CMD, node, -e, *probe, '8082'] }

  correlation:
    <<: *service
    command: [serve, 'correlation:api']
    healthcheck: { <<: *health, test: [CMD, node, -e, *probe, '8083'] }

  detection:
    <<: *service
    command: [serve, 'correlation:match,evaluate', 'anomaly:measure,score']
    healthcheck: { <<: *health, test: [CMD, node, -e, *probe, '8083'] }

  anomaly:
    <<: *service
    command: [serve, 'anomaly:api']
    healthcheck: { <<: *health, test: [CMD, node, -e, *probe, '8087'] }

  o365-connector:
    <<: *service
    command: [serve, o365-connector]
    healthcheck: { <<: *health, test: [CMD, node, -e, *probe, '8085'] }

  threat-feed:
    <<: *service
    command: [serve, threat-feed]
    healthcheck: { <<: *health, test: [CMD, node, -e, *probe, '8086'] }

  physical:
    <<: *service
    command: [serve, physical]
    healthcheck: { <<: *health, test: [CMD, node, -e, *probe, '8088'] }

  response:
    <<: *service
    command: [serve, response]
    healthcheck: { <<: *health, test: [CMD, node, -e, *probe, '8089'] }

  # It builds the image too, which the others wait for.
  migrate:
    <<: *container
    build: { context: ., dockerfile: deploy/Dockerfile }
    command: [migrate]
    depends_on:
      kafka: { condition: service_healthy }
      mongodb: { condition: service_healthy }

  # Neither server has a password, so neither has a published port.
  kafka:
    image: apache/kafka:4.2.2
    restart: unless-stopped
    stop_grace_period: 30s
    logging: *logging
    environment:
      CLUSTER_ID: Z3VhcmRpYW54LWthZmthMQ
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data/log
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      # There is no replica to fall back on, so a batch is on disk before it is acknowledged.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_HEAP_OPTS: -Xms256m -Xmx512m
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      <<: *health
      # Kafka's own tools would start a JVM each time.
      test: [CMD, bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/9092']

  mongodb:
    image: mongo:7.0
    restart: unless-stopped
    stop_grace_period: 30s
    logging: *logging
    command: [mongod, --replSet=guardianx, --bind_ip_all, --wiredTigerCacheSizeGB=1, --quiet]
    volumes:
      - mongodb:/data/db
    healthcheck:
      <<: *health
      # The first check makes it a replica set of one, which transactions need.
      test:
        - CMD
        - mongosh
        - --quiet
        - --eval
        - >-
          const node = db.hello();
          if (!node.setName) rs.initiate({ _id: 'guardianx', members: [{ _id: 0, host: 'localhost:27017' }] });
          quit(node.isWritablePrimary ? 0 : 1);

  # Catches every mail, sign-in links too, so it stays on loopback.
  mail:
    image: axllent/mailpit:v1.30.1
    restart: unless-stopped
    logging: *logging
    ports:
      - 127.0.0.1:${MAIL_PORT:-8025}:8025
    healthcheck: { <<: *health, test: [CMD, /mailpit, readyz] }

volumes:
  kafka:
  mongodb:
