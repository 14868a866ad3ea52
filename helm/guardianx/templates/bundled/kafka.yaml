{{- if not .Values.kafka.brokers }}
{{ include "guardianx.bundledServer" (dict "root" . "name" "kafka" "port" 9092 "user" 1000 "folder" "/var/lib/kafka/data" "values" .Values.kafka.bundled) }}
          env:
            - { name: CLUSTER_ID, value: Z3VhcmRpYW54LWthZmthMQ }
            - { name: KAFKA_NODE_ID, value: '1' }
            - { name: KAFKA_PROCESS_ROLES, value: 'broker,controller' }
            - { name: KAFKA_LISTENERS, value: 'PLAINTEXT://:9092,CONTROLLER://localhost:9093' }
            - { name: KAFKA_ADVERTISED_LISTENERS, value: 'PLAINTEXT://{{ include "guardianx.brokers" . }}' }
            - { name: KAFKA_LISTENER_SECURITY_PROTOCOL_MAP, value: 'PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT' }
            - { name: KAFKA_CONTROLLER_LISTENER_NAMES, value: CONTROLLER }
            - { name: KAFKA_CONTROLLER_QUORUM_VOTERS, value: '1@localhost:9093' }
            # Below the volume's root, whose lost+found Kafka would take for a broken topic.
            - { name: KAFKA_LOG_DIRS, value: /var/lib/kafka/data/log }
            - { name: KAFKA_AUTO_CREATE_TOPICS_ENABLE, value: 'false' }
            # There is no replica to fall back on, so a batch is on disk before it is acknowledged.
            - { name: KAFKA_LOG_FLUSH_INTERVAL_MESSAGES, value: '1' }
            - { name: KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR, value: '1' }
            - { name: KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR, value: '1' }
            - { name: KAFKA_TRANSACTION_STATE_LOG_MIN_ISR, value: '1' }
            - { name: KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS, value: '0' }
            - { name: KAFKA_HEAP_OPTS, value: -Xms256m -Xmx512m }
{{- end }}
