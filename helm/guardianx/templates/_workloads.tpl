{{/* The table of workloads as YAML, each with its defaults filled in and its replicas bounded. */}}
{{- define "guardianx.workloads" -}}
{{- $all := dict -}}
{{- $partitions := int .Values.kafka.partitions -}}
{{- range $name, $own := .Values.workloads -}}
  {{- $workload := mergeOverwrite (deepCopy $.Values.defaults) (deepCopy $own) -}}
  {{- $most := max $workload.replicas $workload.maxReplicas -}}
  {{- if $workload.consumes -}}
    {{- if gt (int $workload.replicas) $partitions -}}
      {{- fail (printf "workloads.%s has %d replicas, but kafka.partitions gives work to only %d" $name (int $workload.replicas) $partitions) -}}
    {{- end -}}
    {{- $most = min $most $partitions -}}
  {{- end -}}
  {{- $_ := set $workload "maxReplicas" $most -}}
  {{- $_ = set $workload "autoscaled" (and $.Values.autoscaling.enabled (gt (int $workload.replicas) 0) (gt $most (int $workload.replicas))) -}}
  {{- $_ = set $all $name $workload -}}
{{- end -}}
{{- toYaml $all -}}
{{- end -}}

{{- define "guardianx.usesKeda" -}}
{{- $wanted := toString .Values.autoscaling.keda.enabled -}}
{{- $present := .Capabilities.APIVersions.Has "keda.sh/v1alpha1" -}}
{{- if and .Values.autoscaling.enabled (or (eq $wanted "true") (and (eq $wanted "auto") $present)) }}true{{ end -}}
{{- end -}}

{{/* Takes a workload. Events live for one delivery, and a large young generation lets them die there. */}}
{{- define "guardianx.nodeOptions" -}}
--max-semi-space-size=64
{{- with dig "limits" "memory" "" .resources -}}
{{- $mebibytes := mulf (regexFind "^[0-9.]+" .) (ternary 1024 1 (hasSuffix "Gi" .)) }} --max-old-space-size={{ divf (mulf $mebibytes $.heapPercent) 100 | int }}
{{- end -}}
{{- end -}}

{{/* The Service's own where a pod may listen on it, since the dashboard tells senders this one. */}}
{{- define "guardianx.syslogPort" -}}
{{- ternary 5514 (int .Values.syslog.port) (lt (int .Values.syslog.port) 1024) -}}
{{- end -}}

{{/* Every port on which intake listens for senders, as YAML under `ports`. */}}
{{- define "guardianx.syslogPorts" -}}
ports:
{{- range list "TCP" "UDP" }}
  - { name: syslog-{{ lower . }}, protocol: {{ . }}, port: {{ int $.Values.syslog.port }}, targetPort: {{ include "guardianx.syslogPort" $ }} }
{{- end }}
{{- range $extra := .Values.syslog.extraPorts }}
{{- range .protocols }}
  - { name: {{ lower . }}-{{ int $extra.port }}, protocol: {{ . }}, port: {{ int $extra.port }}, targetPort: {{ int $extra.port }} }
{{- end }}
{{- end }}
{{- end -}}
