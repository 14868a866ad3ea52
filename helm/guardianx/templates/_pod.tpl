{{/* These take `root`, `name` and `workload`, and serve every pod of our image. */}}

{{- define "guardianx.podMetadata" -}}
labels:
  {{- include "guardianx.selector" (list .root .name) | nindent 2 }}
  {{- with .workload.podLabels }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
annotations:
  {{- /* Settings are read at start, so a change must replace the pods. */}}
  checksum/settings: {{ include (print .root.Template.BasePath "/settings.yaml") .root | sha256sum }}
  {{- with .workload.podAnnotations }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end -}}

{{- define "guardianx.pod" -}}
{{- $values := .root.Values -}}
serviceAccountName: {{ $values.serviceAccount.name | default (include "guardianx.name" (list .root "services")) }}
automountServiceAccountToken: false
{{- /* Or a Service named guardianx-auth would set GUARDIANX_AUTH_PORT to a URL. */}}
enableServiceLinks: false
securityContext: {{- toYaml $values.podSecurityContext | nindent 2 }}
{{- with $values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $key, $value := pick .workload "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- if $value }}
{{ $key }}: {{ toJson $value }}
{{- end }}
{{- end }}
volumes:
  - name: tmp
    emptyDir: {}
  {{- range $name, $secret := include "guardianx.mountedSecrets" . | fromYaml }}
  - name: {{ $name }}
    secret: { secretName: {{ quote $secret }} }
  {{- end }}
  {{- with .workload.volumes }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end -}}

{{/* Each folder under /etc/guardianx, and the Secret that fills it. */}}
{{- define "guardianx.mountedSecrets" -}}
{{- with .root.Values.kafka.tls.caSecret }}
kafka-ca: {{ quote . }}
{{- end }}
{{- with .root.Values.kafka.tls.clientSecret }}
kafka-client: {{ quote . }}
{{- end }}
{{- if and .root.Values.mongodb.tlsSecret (ne .name "gateway") }}
mongodb: {{ quote .root.Values.mongodb.tlsSecret }}
{{- end }}
{{- end -}}

{{- define "guardianx.container" -}}
{{- $values := .root.Values -}}
image: {{ include "guardianx.image" .root | quote }}
imagePullPolicy: {{ $values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext: {{- toYaml $values.securityContext | nindent 2 }}
resources: {{- toYaml .workload.resources | nindent 2 }}
envFrom:
  - configMapRef: { name: {{ include "guardianx.name" (list .root "settings") }} }
  {{- if $values.secretSettings }}
  - secretRef: { name: {{ include "guardianx.name" (list .root "settings") }} }
  {{- end }}
  {{- range $values.existingSecrets }}
  - secretRef: { name: {{ quote . }} }
  {{- end }}
env:
  {{- range $name, $reference := include "guardianx.secretVariables" . | fromYaml }}
  - name: {{ $name }}
    valueFrom:
      secretKeyRef: {{ toJson $reference }}
  {{- end }}
  {{- /* Of two that name the same option, Node takes the later. */}}
  {{- $given := .workload.env.NODE_OPTIONS | default $values.settings.NODE_OPTIONS | default "" }}
  {{- $own := dict "NODE_OPTIONS" (print (include "guardianx.heapOptions" .workload) " " $given | trim) }}
  {{- with .workload.serve }}
  {{- $_ := set $own (printf "GUARDIANX_%s_PORT" (splitList ":" . | first | upper | replace "-" "_")) "8080" }}
  {{- end }}
  {{- range $name, $value := merge $own .workload.env }}
  - name: {{ $name }}
    value: {{ include "guardianx.text" $value }}
  {{- end }}
volumeMounts:
  - { name: tmp, mountPath: /tmp }
  {{- range $name, $_ := include "guardianx.mountedSecrets" . | fromYaml }}
  - { name: {{ $name }}, mountPath: /etc/guardianx/{{ $name }}, readOnly: true }
  {{- end }}
  {{- with .workload.volumeMounts }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end -}}

{{/* Each variable that comes from one key of a Secret. The gateway has no database. */}}
{{- define "guardianx.secretVariables" -}}
{{- $values := .root.Values -}}
GUARDIANX_SECRET: { name: {{ include "guardianx.secretName" .root | quote }}, key: {{ quote $values.secret.key }} }
{{- if ne .name "gateway" }}
MONGODB_URI: { name: {{ $values.mongodb.existingSecret | default (include "guardianx.name" (list .root "database")) | quote }}, key: {{ quote $values.mongodb.key }} }
{{- end }}
{{- with $values.kafka.sasl }}
{{- if .mechanism }}
{{- if not .username }}
KAFKA_SASL_USERNAME: { name: {{ quote .existingSecret }}, key: {{ quote .usernameKey }} }
{{- end }}
KAFKA_SASL_PASSWORD: { name: {{ quote .existingSecret }}, key: {{ quote .passwordKey }} }
{{- end }}
{{- end }}
{{- end -}}

{{/* A value as a quoted string. `quote` alone would write a million as 1e+06. */}}
{{- define "guardianx.text" -}}
{{- ternary . (toJson .) (kindIs "string" .) | toJson -}}
{{- end -}}
