# One address, for HTTP and for gRPC clients that do not balance calls themselves.
apiVersion: v1
kind: Service
metadata:
  {{- include "phrasemill.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "phrasemill.serverLabels" . | nindent 4 }}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
    - {name: http, port: 8080, targetPort: http}
---
# An address for each replica, so that one client spreads its calls over all of them.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "phrasemill.name" . }}-headless
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "phrasemill.serverLabels" . | nindent 4 }}
spec:
  clusterIP: None
  selector:
    {{- include "phrasemill.serverLabels" . | nindent 4 }}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
    - {name: admin, port: 9090, targetPort: admin}
