{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "phrasemill.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "phrasemill.serverLabels" . | nindent 6 }}
  # The server calls nobody, so it gets no egress at all.
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: grpc}, {port: http}]
      from:
        - podSelector:
            matchLabels:
              {{- include "phrasemill.loadtestLabels" . | nindent 14 }}
        {{- range .Values.networkPolicy.clients }}
        - {{ toJson . }}
        {{- end }}
    {{- /* A rule with an empty `from` would admit everyone. */}}
    {{- with .Values.networkPolicy.scrapers }}
    - ports: [{port: admin}]
      from: {{ toJson . }}
    {{- end }}
{{- end }}
