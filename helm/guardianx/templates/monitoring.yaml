{{- with .Values.monitoring.podMonitor }}
{{- if .enabled }}
---
# By pod, since the stages have no Service.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "guardianx.metadata" (list $ "metrics") | nindent 2 }}
    {{- with .labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  jobLabel: app.kubernetes.io/name
  selector: {{- include "guardianx.pods" (list $ (keys $.Values.workloads)) | nindent 4 }}
  podMetricsEndpoints:
    - port: metrics
      path: /metrics
      interval: {{ .interval }}
      # Alerts and legends show the instance, and an address would not say which workload it is.
      relabelings:
        - { action: replace, sourceLabels: [__meta_kubernetes_pod_name], targetLabel: instance }
{{- end }}
{{- end }}
{{- with .Values.monitoring.prometheusRule }}
{{- if .enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "guardianx.metadata" (list $ "alerts") | nindent 2 }}
    {{- with .labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec: {{- $.Files.Get "files/prometheus-rules.yml" | nindent 2 }}
{{- end }}
{{- end }}
{{- with .Values.monitoring.grafanaDashboard }}
{{- if .enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "guardianx.metadata" (list $ "dashboard") | nindent 2 }}
    {{- with .labels }}{{ toYaml . | nindent 4 }}{{ end }}
data:
  guardianx.json: {{ $.Files.Get "files/grafana-dashboard.json" | toJson }}
{{- end }}
{{- end }}
