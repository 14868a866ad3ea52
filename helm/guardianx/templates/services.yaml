apiVersion: v1
kind: Service
metadata:
  {{- include "guardianx.metadata" (list . "gateway") | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  {{- if ne .Values.service.type "ClusterIP" }}
  # Keeps the client's address, for limits, IP restrictions and the audit trail.
  externalTrafficPolicy: Local
  {{- end }}
  selector: {{- include "guardianx.selector" (list . "gateway") | nindent 4 }}
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
{{- range $name, $workload := .Values.workloads }}
{{- if $workload.upstream }}
---
apiVersion: v1
kind: Service
metadata: {{- include "guardianx.metadata" (list $ $name) | nindent 2 }}
spec:
  selector: {{- include "guardianx.selector" (list $ $name) | nindent 4 }}
  ports:
    - { name: http, port: 8080, targetPort: http }
{{- end }}
{{- end }}
{{- with .Values.syslog }}
{{- if .enabled }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "guardianx.metadata" (list $ "syslog") | nindent 2 }}
  {{- with .annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .type }}
  {{- if ne .type "ClusterIP" }}
  # Keeps the sender's address, by which a log finds its source.
  externalTrafficPolicy: Local
  {{- end }}
  {{- with .loadBalancerSourceRanges }}
  loadBalancerSourceRanges: {{ toJson . }}
  {{- end }}
  selector: {{- include "guardianx.selector" (list $ "intake") | nindent 4 }}
  {{- include "guardianx.syslogPorts" $ | nindent 2 }}
{{- end }}
{{- end }}
