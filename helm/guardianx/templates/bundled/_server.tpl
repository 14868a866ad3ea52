{{/*
A Service and a StatefulSet of one, up to its container's own fields.
Takes `root`, `name`, `port`, `user` (the image's), `folder` (of its data) and `values`.
*/}}
{{- define "guardianx.bundledServer" -}}
{{- $component := list .root .name -}}
apiVersion: v1
kind: Service
metadata: {{- include "guardianx.metadata" $component | nindent 2 }}
spec:
  selector: {{- include "guardianx.selector" $component | nindent 4 }}
  ports:
    - { name: {{ .name }}, port: {{ .port }} }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "guardianx.metadata" $component | nindent 2 }}
spec:
  serviceName: {{ include "guardianx.name" $component }}
  replicas: 1
  selector:
    matchLabels: {{- include "guardianx.selector" $component | nindent 6 }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .values.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: { storage: {{ .values.storage }} }
  template:
    metadata:
      labels: {{- include "guardianx.selector" $component | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      # Kafka's image takes every KAFKA_ variable for a setting.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      {{- with .root.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        runAsUser: {{ .user }}
        runAsGroup: {{ .user }}
        fsGroup: {{ .user }}
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: {{ .name }}
          image: {{ quote .values.image }}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          resources: {{- toYaml .values.resources | nindent 12 }}
          ports:
            - { name: {{ .name }}, containerPort: {{ .port }} }
          volumeMounts:
            - { name: data, mountPath: {{ .folder }} }
          readinessProbe:
            tcpSocket: { port: {{ .name }} }
            periodSeconds: 5
{{- end -}}
