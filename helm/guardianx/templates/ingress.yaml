{{- with .Values.ingress }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "guardianx.metadata" (list $ "gateway") | nindent 2 }}
  {{- with .annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tls.enabled }}
  tls:
    - hosts: [{{ quote .host }}]
      secretName: {{ .tls.secretName | default (include "guardianx.name" (list $ "tls")) | quote }}
  {{- end }}
  rules:
    # The live stream is a WebSocket on the same origin. Any gateway can take it.
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "guardianx.name" (list $ "gateway") }}
                port: { name: http }
{{- end }}
{{- end }}
