{{/* Short enough for the longest suffix, "-headless". */}}
{{- define "phrasemill.name" -}}
{{- $name := ternary .Release.Name (print .Release.Name "-phrasemill") (contains "phrasemill" .Release.Name) -}}
{{- $name | trunc 54 | trimSuffix "-" -}}
{{- end -}}

{{- define "phrasemill.releaseLabels" -}}
app.kubernetes.io/name: phrasemill
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "phrasemill.serverLabels" -}}
{{ include "phrasemill.releaseLabels" . }}
app.kubernetes.io/component: server
{{- end -}}

{{- define "phrasemill.loadtestLabels" -}}
{{ include "phrasemill.releaseLabels" . }}
app.kubernetes.io/component: loadtest
{{- end -}}

{{- define "phrasemill.metadata" -}}
name: {{ include "phrasemill.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "phrasemill.releaseLabels" . | nindent 2 }}
{{- end -}}

{{/* Resolves to every ready replica. A server certificate has to carry this name. */}}
{{- define "phrasemill.headlessHost" -}}
{{ include "phrasemill.name" . }}-headless.{{ .Release.Namespace }}.svc
{{- end -}}

{{- define "phrasemill.pod" -}}
automountServiceAccountToken: false
# A Service named phrasemill would otherwise set PHRASEMILL_PORT to a URL.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  seccompProfile: {type: RuntimeDefault}
{{- with .Values.imagePullSecrets }}
imagePullSecrets: {{ toJson . }}
{{- end }}
{{- end -}}

{{- define "phrasemill.container" -}}
image: {{ required "set image to one that you built from deploy/docker/" .Values.image | quote }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end -}}
