{{/* Short enough for the longest suffix, and for the hash that a StatefulSet's pods are labelled with. */}}
{{- define "guardianx.fullname" -}}
{{- $name := ternary .Release.Name (printf "%s-guardianx" .Release.Name) (contains "guardianx" .Release.Name) -}}
{{- .Values.fullnameOverride | default $name | trunc 40 | trimSuffix "-" -}}
{{- end -}}

{{/* Takes the root and a component's name. */}}
{{- define "guardianx.name" -}}
{{- include "guardianx.fullname" (first .) }}-{{ last . -}}
{{- end -}}

{{- define "guardianx.releaseSelector" -}}
app.kubernetes.io/name: guardianx
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{/* Takes the root and a component's name. */}}
{{- define "guardianx.selector" -}}
{{ include "guardianx.releaseSelector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{/* An object's name, namespace and labels. Takes the root and a component's name. */}}
{{- define "guardianx.metadata" -}}
name: {{ include "guardianx.name" . }}
{{ include "guardianx.placeAndLabels" . }}
{{- end -}}

{{/* The labels come last, so that a caller can add to them. */}}
{{- define "guardianx.placeAndLabels" -}}
{{- $root := first . -}}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "guardianx.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $root.Release.Service }}
  helm.sh/chart: {{ $root.Chart.Name }}-{{ $root.Chart.Version | replace "+" "_" }}
{{- end -}}

{{- define "guardianx.image" -}}
{{- with .Values.image -}}
{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}
{{- end -}}
{{- end -}}

{{- define "guardianx.secretName" -}}
{{- .Values.secret.existingSecret | default (include "guardianx.name" (list . "secret")) -}}
{{- end -}}

{{/* In full, because KEDA calls them from another namespace. */}}
{{- define "guardianx.brokers" -}}
{{- $bundled := printf "%s.%s.svc:9092" (include "guardianx.name" (list . "kafka")) .Release.Namespace -}}
{{- join "," .Values.kafka.brokers | default $bundled -}}
{{- end -}}

{{- define "guardianx.bundlesMongodb" -}}
{{- if not (or .Values.mongodb.uri .Values.mongodb.existingSecret) }}true{{ end -}}
{{- end -}}

{{- define "guardianx.publicUrl" -}}
{{- with .Values.ingress -}}
{{- if .enabled }}{{ ternary "https" "http" .tls.enabled }}://{{ .host }}{{ else }}http://127.0.0.1:8080{{ end -}}
{{- end -}}
{{- end -}}
