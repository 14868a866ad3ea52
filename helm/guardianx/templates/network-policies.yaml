{{/* A selector of some of the release's pods. Takes the root and their components' names. */}}
{{- define "guardianx.pods" -}}
matchLabels: {{- include "guardianx.releaseSelector" (first .) | nindent 2 }}
matchExpressions:
  - { key: app.kubernetes.io/component, operator: In, values: {{ last . | sortAlpha | toJson }} }
{{- end -}}

{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
{{- $workloads := keys .Values.workloads }}
{{- $clients := concat $workloads (list "migrate" "maintenance") }}
---
# Nothing else gets in, but for what the policies below add.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "guardianx.metadata" (list . "services") | nindent 2 }}
spec:
  podSelector: {{- include "guardianx.pods" (list . $clients) | nindent 4 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  ingress:
    - ports: [{ port: 8080 }]
      from:
        - podSelector: {{- include "guardianx.pods" (list . $workloads) | nindent 12 }}
    {{- with $policy.metricsFrom }}
    - ports: [{ port: 9464 }]
      from: {{ toJson . }}
    {{- end }}
  {{- with $policy.egress }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    - to:
        - podSelector:
            matchLabels: {{- include "guardianx.releaseSelector" $ | nindent 14 }}
    {{- toYaml . | nindent 4 }}
  {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "guardianx.metadata" (list . "gateway") | nindent 2 }}
spec:
  podSelector: {{- include "guardianx.pods" (list . (list "gateway")) | nindent 4 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: 8080 }]
      {{- with $policy.gatewayFrom }}
      from: {{ toJson . }}
      {{- end }}
{{- if .Values.syslog.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "guardianx.metadata" (list . "syslog") | nindent 2 }}
spec:
  podSelector: {{- include "guardianx.pods" (list . (list "intake")) | nindent 4 }}
  policyTypes: [Ingress]
  ingress:
    - ports:
        {{- range (include "guardianx.syslogPorts" . | fromYaml).ports }}
        - { port: {{ .targetPort }}, protocol: {{ .protocol }} }
        {{- end }}
      {{- with $policy.syslogFrom }}
      from: {{ toJson . }}
      {{- end }}
{{- end }}
{{- if not .Values.kafka.brokers }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "guardianx.metadata" (list . "kafka") | nindent 2 }}
spec:
  podSelector: {{- include "guardianx.pods" (list . (list "kafka")) | nindent 4 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: 9092 }]
      from:
        - podSelector: {{- include "guardianx.pods" (list . (append $clients "kafka")) | nindent 12 }}
        {{- if include "guardianx.usesKeda" . }}
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: {{ quote .Values.autoscaling.keda.namespace }} }
        {{- end }}
{{- end }}
{{- if include "guardianx.bundlesMongodb" . }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "guardianx.metadata" (list . "mongodb") | nindent 2 }}
spec:
  podSelector: {{- include "guardianx.pods" (list . (list "mongodb")) | nindent 4 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: 27017 }]
      from:
        - podSelector: {{- include "guardianx.pods" (list . (without $clients "gateway")) | nindent 12 }}
{{- end }}
{{- end }}
