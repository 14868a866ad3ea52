{{/*
The table of workloads as YAML, each with its defaults filled in and its replicas bounded.
For maintenance it is empty: Helm 4 would refuse to zero the replicas that an autoscaler has set.
*/}}
{{- define "guardianx.workloads" -}}
{{- $all := dict -}}
{{- $partitions := int .Values.kafka.partitions -}}
{{- range $name, $own := ternary dict .Values.workloads .Values.maintenance.enabled -}}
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

{{/*
Takes a workload. Events live for one delivery, and a large young generation lets them die there.
It takes three semi-spaces, which must fit beside the old generation under a small limit too.
*/}}
{{- define "guardianx.heapOptions" -}}
{{- with dig "limits" "memory" "" .resources -}}
{{- $mebibytes := mulf (regexFind "^[0-9.]+" .) (ternary 1024 1 (hasSuffix "Gi" .)) | int -}}
{{- $semiSpace := ternary 64 16 (ge $mebibytes 1024) -}}
--max-semi-space-size={{ $semiSpace }} --max-old-space-size={{ div (mul $mebibytes $.heapPercent) 100 }}
{{- else -}}
--max-semi-space-size=64
{{- end -}}
{{- end -}}

{{/* The Service's own where a pod may listen on it, since the dashboard tells senders this one. */}}
{{- define "guardianx.syslogPort" -}}
{{- ternary 5514 (int .Values.syslog.port) (lt (int .Values.syslog.port) 1024) -}}
{{- end -}}

{{/* Every port on which intake listens for senders, as YAML under `ports`. */}}
{{- define "guardianx.syslogPorts" -}}
ports:
{{- range .Values.syslog.protocols }}
  - { name: syslog-{{ lower . }}, protocol: {{ . }}, port: {{ int $.Values.syslog.port }}, targetPort: {{ include "guardianx.syslogPort" $ }} }
{{- end }}
{{- range $extra := .Values.syslog.extraPorts }}
{{- range .protocols }}
  - { name: {{ lower . }}-{{ int $extra.port }}, protocol: {{ . }}, port: {{ int $extra.port }}, targetPort: {{ int $extra.port }} }
{{- end }}
{{- end }}
{{- end -}}
