{{- if .Values.disruptionBudget.enabled }}
{{- range $name, $_ := .Values.workloads }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "guardianx.metadata" (list $ $name) | nindent 2 }}
spec:
  # One at a time. Unlike minAvailable, this lets a node drain when there is one replica.
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "guardianx.selector" (list $ $name) | nindent 6 }}
{{- end }}
{{- end }}
