apiVersion: v2
name: phrasemill
description: Faithful text from records, and sentence compression, over gRPC and HTTP
version: 0.1.0
appVersion: 0.1.0
# The pre-stop sleep action needs 1.30.
kubeVersion: ">=1.30.0-0"
