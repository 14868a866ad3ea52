{{- $kafka := .Values.kafka -}}
{{- $settings := dict
  "GUARDIANX_HOST" "0.0.0.0"
  "GUARDIANX_METRICS_PORT" 9464
  "GUARDIANX_SYSLOG_PORT" (include "guardianx.syslogPort" .)
  "GUARDIANX_PUBLIC_URL" (include "guardianx.publicUrl" .)
  "GUARDIANX_NAMESPACE" .Values.namespace
  "GUARDIANX_PARTITIONS" $kafka.partitions
  "GUARDIANX_DRAIN_DELAY_SECONDS" .Values.drain.delaySeconds
  "GUARDIANX_DRAIN_SECONDS" .Values.drain.seconds
  "KAFKA_BROKERS" (include "guardianx.brokers" .)
-}}
{{- $optional := dict
  "KAFKA_REPLICATION_FACTOR" $kafka.replicationFactor
  "KAFKA_SASL_MECHANISM" $kafka.sasl.mechanism
  "KAFKA_SASL_USERNAME" $kafka.sasl.username
  "KAFKA_TLS" $kafka.tls.enabled
  "KAFKA_TLS_CA_FILE" (and $kafka.tls.caSecret (print "/etc/guardianx/kafka-ca/" $kafka.tls.caKey))
  "KAFKA_TLS_CERT_FILE" (and $kafka.tls.clientSecret (print "/etc/guardianx/kafka-client/" $kafka.tls.certificateKey))
  "KAFKA_TLS_KEY_FILE" (and $kafka.tls.clientSecret (print "/etc/guardianx/kafka-client/" $kafka.tls.privateKeyKey))
-}}
{{- range $name, $value := $optional }}
  {{- if $value }}{{ $_ := set $settings $name $value }}{{ end }}
{{- end }}
{{- range $name, $workload := .Values.workloads }}
  {{- with $workload.upstream }}
    {{- $url := printf "http://%s:8080" (include "guardianx.name" (list $ $name)) }}
    {{- $_ := set $settings (printf "GUARDIANX_%s_URL" (upper . | replace "-" "_")) $url }}
  {{- end }}
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "guardianx.metadata" (list . "settings") | nindent 2 }}
data:
  {{- range $name, $value := mergeOverwrite $settings .Values.settings }}
  {{ $name }}: {{ include "guardianx.text" $value }}
  {{- end }}
{{- with .Values.secretSettings }}
---
apiVersion: v1
kind: Secret
metadata: {{- include "guardianx.metadata" (list $ "settings") | nindent 2 }}
data:
  {{- range $name, $value := . }}
  {{ $name }}: {{ b64enc $value | quote }}
  {{- end }}
{{- end }}
{{- if not .Values.mongodb.existingSecret }}
{{- $bundled := printf "mongodb://%s:27017/?directConnection=true" (include "guardianx.name" (list . "mongodb")) }}
---
apiVersion: v1
kind: Secret
metadata: {{- include "guardianx.metadata" (list . "database") | nindent 2 }}
data:
  {{ quote .Values.mongodb.key }}: {{ .Values.mongodb.uri | default $bundled | b64enc }}
{{- end }}
