{{- if and .Values.tls.mutual (not .Values.tls.secretName) }}
{{- fail "tls.mutual needs tls.secretName" }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "phrasemill.metadata" . | nindent 2 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      {{- include "phrasemill.serverLabels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "phrasemill.serverLabels" . | nindent 8 }}
    spec:
      {{- include "phrasemill.pod" . | nindent 6 }}
      # The pause container then reaps the workers that a killed TorchServe leaves.
      shareProcessNamespace: true
      terminationGracePeriodSeconds: {{ add .Values.preStopSeconds (get .Values.settings "drain-timeout") 10 }}
      {{- with .Values.runtimeClassName }}
      runtimeClassName: {{ quote . }}
      {{- end }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "phrasemill.serverLabels" . | nindent 14 }}
      containers:
        - name: server
          {{- include "phrasemill.container" . | nindent 10 }}
          args: [serve]
          env:
            {{- range $flag, $value := .Values.settings }}
            - name: PHRASEMILL_{{ $flag | replace "-" "_" | upper }}
              {{- /* quote alone would write a million as 1e+06. */}}
              value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
            {{- end }}
            {{- if .Values.models.volume }}
            - {name: PHRASEMILL_MODEL_STORE, value: /models}
            {{- end }}
            {{- if .Values.tls.secretName }}
            - {name: PHRASEMILL_TLS_CERT, value: /secrets/tls/tls.crt}
            - {name: PHRASEMILL_TLS_KEY, value: /secrets/tls/tls.key}
            {{- end }}
            {{- if .Values.tls.mutual }}
            - {name: PHRASEMILL_TLS_CLIENT_CA, value: /secrets/tls/ca.crt}
            {{- end }}
            {{- if .Values.apiKeys.secretName }}
            - {name: PHRASEMILL_API_KEYS_FILE, value: /secrets/api/keys}
            {{- end }}
            {{- range .Values.env }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
            - {name: admin, containerPort: 9090}
          startupProbe:
            httpGet: {path: /readyz, port: admin}
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /readyz, port: admin}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /healthz, port: admin}
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            preStop:
              sleep: {seconds: {{ .Values.preStopSeconds }}}
          resources: {{ toJson .Values.resources }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if .Values.models.volume }}
            - {name: models, mountPath: /models, readOnly: true}
            {{- end }}
            {{- if .Values.tls.secretName }}
            - {name: tls, mountPath: /secrets/tls, readOnly: true}
            {{- end }}
            {{- if .Values.apiKeys.secretName }}
            - {name: api-keys, mountPath: /secrets/api, readOnly: true}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        {{- with .Values.models.volume }}
        - name: models
          {{- toYaml . | nindent 10 }}
        {{- end }}
        {{- with .Values.tls.secretName }}
        - name: tls
          secret: {secretName: {{ quote . }}}
        {{- end }}
        {{- with .Values.apiKeys.secretName }}
        - name: api-keys
          secret: {secretName: {{ quote . }}}
        {{- end }}
