{{- if .Values.maintenance.enabled }}
{{- $component := list . "maintenance" }}
{{- $pod := dict "root" . "name" "maintenance" "workload" .Values.defaults }}
# It has the services' settings and does nothing, so that `kubectl exec` can run a restore in it.
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "guardianx.metadata" $component | nindent 2 }}
spec:
  replicas: 1
  selector:
    matchLabels: {{- include "guardianx.selector" $component | nindent 6 }}
  template:
    metadata: {{- include "guardianx.podMetadata" $pod | nindent 6 }}
    spec:
      {{- include "guardianx.pod" $pod | nindent 6 }}
      # As a container's first process, `sleep` ignores SIGTERM.
      terminationGracePeriodSeconds: 1
      containers:
        - name: maintenance
          command: [sleep, infinity]
          {{- include "guardianx.container" $pod | nindent 10 }}
{{- end }}
