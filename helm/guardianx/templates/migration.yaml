{{- /*
Not a hook: one that runs before an install would wait for a bundled Kafka that comes after it, and
one that runs before an upgrade would read the old settings. A Job cannot be changed, so its name
follows its content. New pods wait for the same migration, and the old ones serve until then.
*/ -}}
{{- define "guardianx.migration" -}}
{{- $pod := dict "root" . "name" "migrate" "workload" .Values.defaults -}}
backoffLimit: 6
template:
  metadata: {{- include "guardianx.podMetadata" $pod | nindent 4 }}
  spec:
    {{- include "guardianx.pod" $pod | nindent 4 }}
    restartPolicy: Never
    containers:
      - name: migrate
        args: [migrate]
        {{- include "guardianx.container" $pod | nindent 8 }}
{{- end -}}
{{- if and .Values.migration.enabled (not .Values.maintenance.enabled) }}
{{- $spec := include "guardianx.migration" . }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "guardianx.name" (list . "migrate") }}-{{ sha256sum $spec | trunc 8 }}
  {{- include "guardianx.placeAndLabels" (list . "migrate") | nindent 2 }}
spec: {{- $spec | nindent 2 }}
{{- end }}
