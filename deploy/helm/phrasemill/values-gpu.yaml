# For the image of deploy/docker/gpu.Dockerfile.
settings:
  device: cuda
  # Each worker holds a CUDA context of its own, so few workers take wide batches.
  workers: 2
  max-batch: 128
  queue-size: 2048

# GKE mounts the driver's libraries at a path that a container has to be told.
# env:
#   - {name: LD_LIBRARY_PATH, value: /usr/local/nvidia/lib64}

# CPU use does not show how busy a GPU is.
autoscaling:
  enabled: false

resources:
  requests: {cpu: "4", memory: 6Gi}
  limits: {cpu: "4", memory: 6Gi, nvidia.com/gpu: 1}

tolerations:
  - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
