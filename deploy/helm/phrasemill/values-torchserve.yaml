# For the image of deploy/docker/torchserve.Dockerfile.
settings:
  engine: torchserve
  runtime: torchscript

# Java, and torch in every worker.
resources:
  requests: {memory: 4Gi}
  limits: {memory: 4Gi}
