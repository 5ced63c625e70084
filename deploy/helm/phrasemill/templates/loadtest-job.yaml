apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "phrasemill.name" . }}-loadtest
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "phrasemill.loadtestLabels" . | nindent 4 }}
  annotations:
    helm.sh/hook: test
spec:
  # A second try could turn a missed objective into a pass.
  backoffLimit: 0
  ttlSecondsAfterFinished: 86400
  template:
    metadata:
      labels:
        {{- include "phrasemill.loadtestLabels" . | nindent 8 }}
    spec:
      {{- include "phrasemill.pod" . | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: loadtest
          {{- include "phrasemill.container" . | nindent 10 }}
          workingDir: /results
          args:
            - loadtest
            - --server=dns:///{{ include "phrasemill.headlessHost" . }}:50051
            - --output=report.json
            - --plot=latency.png
            {{- if .Values.tls.secretName }}
            - --tls-ca=/secrets/tls/ca.crt
            {{- end }}
            {{- if .Values.tls.mutual }}
            - --tls-cert=/secrets/client/tls.crt
            - --tls-key=/secrets/client/tls.key
            {{- end }}
            {{- range .Values.loadtest.args }}
            - {{ quote . }}
            {{- end }}
          {{- with .Values.apiKeys.secretName }}
          env:
            - name: PHRASEMILL_API_KEY
              valueFrom:
                secretKeyRef: {name: {{ quote . }}, key: loadtest-key}
          {{- end }}
          # No CPU limit: a throttled generator would add its own pauses to the latency.
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 1Gi}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: results, mountPath: /results}
            {{- if .Values.tls.secretName }}
            - {name: tls, mountPath: /secrets/tls, readOnly: true}
            {{- end }}
            {{- if .Values.tls.mutual }}
            - {name: client, mountPath: /secrets/client, readOnly: true}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        - name: results
          {{- .Values.loadtest.volume | default (dict "emptyDir" dict) | toYaml | nindent 10 }}
        {{- with .Values.tls.secretName }}
        - name: tls
          secret:
            secretName: {{ quote . }}
            items: [{key: ca.crt, path: ca.crt}]
        {{- end }}
        {{- if .Values.tls.mutual }}
        - name: client
          secret: {secretName: {{ .Values.loadtest.tlsSecretName | default .Values.tls.secretName | quote }}}
        {{- end }}
