{{- if not .Values.secret.existingSecret }}
{{- $held := lookup "v1" "Secret" .Release.Namespace (include "guardianx.secretName" .) }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "guardianx.metadata" (list . "secret") | nindent 2 }}
  annotations:
    # Stored credentials and the audit chain cannot be read without it.
    helm.sh/resource-policy: keep
# A tool that cannot look the old value up is refused, where it would have replaced it.
immutable: true
data:
  {{ quote .Values.secret.key }}: {{ dig "data" .Values.secret.key (randAlphaNum 48 | b64enc) $held }}
{{- end }}
