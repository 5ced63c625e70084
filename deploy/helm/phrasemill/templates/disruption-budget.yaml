apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "phrasemill.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  # A pod that cannot start must not block a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "phrasemill.serverLabels" . | nindent 6 }}
