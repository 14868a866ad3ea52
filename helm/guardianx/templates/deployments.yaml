{{- range $name, $workload := include "guardianx.workloads" . | fromYaml }}
{{- $component := list $ $name }}
{{- $pod := dict "root" $ "name" $name "workload" $workload }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "guardianx.metadata" $component | nindent 2 }}
spec:
  {{- if not .autoscaled }}
  replicas: {{ .replicas }}
  {{- end }}
  revisionHistoryLimit: 3
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  selector:
    matchLabels: {{- include "guardianx.selector" $component | nindent 6 }}
  template:
    metadata: {{- include "guardianx.podMetadata" $pod | nindent 6 }}
    spec:
      {{- include "guardianx.pod" $pod | nindent 6 }}
      terminationGracePeriodSeconds: {{ add $.Values.drain.delaySeconds $.Values.drain.seconds 5 }}
      topologySpreadConstraints:
        {{- with .topologySpreadConstraints }}
        {{- toYaml . | nindent 8 }}
        {{- else }}
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "guardianx.selector" $component | nindent 14 }}
        {{- end }}
        {{- end }}
      containers:
        - name: {{ $name }}
          args: [serve, {{ quote .serve }}]
          {{- include "guardianx.container" $pod | nindent 10 }}
          ports:
            - { name: http, containerPort: 8080 }
            - { name: metrics, containerPort: 9464 }
            {{- if eq $name "intake" }}
            {{- range (include "guardianx.syslogPorts" $ | fromYaml).ports }}
            - { name: {{ .name }}, containerPort: {{ .targetPort }}, protocol: {{ .protocol }} }
            {{- end }}
            {{- end }}
          # It listens once it has reached Kafka and MongoDB, and migrated.
          startupProbe:
            httpGet: { path: /api/health/live, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: { path: /api/health/serving, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          # Patient, because restarting a busy process only makes the others busier.
          livenessProbe:
            httpGet: { path: /api/health/live, port: http }
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
{{- end }}
