{{- define "guardianx.scalingBehaviour" -}}
# Each change moves partitions and connections, so a lull does not take replicas away at once.
scaleDown:
  stabilizationWindowSeconds: 600
  policies:
    - { type: Pods, value: 1, periodSeconds: 120 }
{{- end -}}

{{- $keda := include "guardianx.usesKeda" . }}
{{- $kafka := .Values.kafka }}
{{- $authenticates := or $kafka.sasl.mechanism $kafka.tls.caSecret $kafka.tls.clientSecret }}
{{- range $name, $workload := include "guardianx.workloads" . | fromYaml }}
{{- $component := list $ $name }}
{{- if and .autoscaled .consumes $keda }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "guardianx.metadata" $component | nindent 2 }}
  annotations:
    # When KEDA comes after the install, it would refuse a workload that has the autoscaler below.
    scaledobject.keda.sh/transfer-hpa-ownership: 'true'
spec:
  scaleTargetRef: { name: {{ include "guardianx.name" $component }} }
  minReplicaCount: {{ .replicas }}
  maxReplicaCount: {{ .maxReplicas }}
  advanced:
    horizontalPodAutoscalerConfig:
      name: {{ include "guardianx.name" $component }}
      behavior: {{- include "guardianx.scalingBehaviour" . | nindent 8 }}
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: {{ include "guardianx.brokers" $ | quote }}
        consumerGroup: {{ $.Values.namespace }}.{{ .consumes.stage }}
        topic: {{ $.Values.namespace }}.{{ .consumes.topic }}
        lagThreshold: {{ int $.Values.autoscaling.keda.lagThreshold | quote }}
        offsetResetPolicy: earliest
        # KEDA's default is a protocol older than Kafka 4 accepts.
        version: 2.8.0
        {{- if $kafka.tls.enabled }}
        tls: enable
        {{- end }}
        {{- with $kafka.sasl.mechanism }}
        sasl: {{ get (dict "plain" "plaintext" "scram-sha-256" "scram_sha256" "scram-sha-512" "scram_sha512") . }}
        {{- end }}
      {{- if $authenticates }}
      authenticationRef: { name: {{ include "guardianx.name" (list $ "kafka") }} }
      {{- end }}
{{- else if .autoscaled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "guardianx.metadata" $component | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ include "guardianx.name" $component }} }
  minReplicas: {{ .replicas }}
  maxReplicas: {{ .maxReplicas }}
  behavior: {{- include "guardianx.scalingBehaviour" . | nindent 4 }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: AverageValue, averageValue: {{ $.Values.autoscaling.cpu }} }
{{- end }}
{{- end }}
{{- if and $keda $authenticates }}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata: {{- include "guardianx.metadata" (list . "kafka") | nindent 2 }}
spec:
  {{- if $kafka.sasl.username }}
  configMapTargetRef:
    - { parameter: username, name: {{ include "guardianx.name" (list . "settings") }}, key: KAFKA_SASL_USERNAME }
  {{- end }}
  secretTargetRef:
    {{- with $kafka.sasl }}
    {{- if .mechanism }}
    {{- if not .username }}
    - { parameter: username, name: {{ quote .existingSecret }}, key: {{ quote .usernameKey }} }
    {{- end }}
    - { parameter: password, name: {{ quote .existingSecret }}, key: {{ quote .passwordKey }} }
    {{- end }}
    {{- end }}
    {{- with $kafka.tls.caSecret }}
    - { parameter: ca, name: {{ quote . }}, key: {{ quote $kafka.tls.caKey }} }
    {{- end }}
    {{- with $kafka.tls.clientSecret }}
    - { parameter: cert, name: {{ quote . }}, key: {{ quote $kafka.tls.certificateKey }} }
    - { parameter: key, name: {{ quote . }}, key: {{ quote $kafka.tls.privateKeyKey }} }
    {{- end }}
{{- end }}
